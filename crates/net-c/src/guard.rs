//! What stands between a caller and the library: checks on pointers, and error codes in place of panics.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

use beltfire_net::StartError;
use beltfire_net::overlay::{MAX_RELIABLE_MESSAGE, OverlayError};

use crate::codes::*;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// An error code, and its cause in words.
#[derive(Debug)]
pub(crate) struct Fault(pub(crate) i32, pub(crate) String);

impl Fault {
    pub(crate) fn argument(name: &str, cause: &str) -> Self {
        Self(BELTFIRE_ERROR_ARGUMENT, format!("`{name}` {cause}"))
    }
}

impl From<OverlayError> for Fault {
    fn from(error: OverlayError) -> Self {
        let code = match error {
            OverlayError::TooLarge { .. } => BELTFIRE_ERROR_TOO_LARGE,
            OverlayError::UnknownPresence => BELTFIRE_ERROR_PRESENCE,
            OverlayError::NoRoute => BELTFIRE_ERROR_NO_ROUTE,
            OverlayError::NotCoordinator => BELTFIRE_ERROR_NOT_COORDINATOR,
            OverlayError::Full => BELTFIRE_ERROR_FULL,
            _ => BELTFIRE_ERROR_ARGUMENT,
        };
        Self(code, error.to_string())
    }
}

impl From<StartError> for Fault {
    fn from(error: StartError) -> Self {
        let is_network = matches!(error, StartError::Network(_));
        Self(if is_network { BELTFIRE_ERROR_NETWORK } else { BELTFIRE_ERROR_SETTINGS }, error.to_string())
    }
}

/// What a call that went well returns.
pub(crate) trait Outcome {
    fn code(self) -> i32;
}

impl Outcome for () {
    fn code(self) -> i32 {
        BELTFIRE_OK
    }
}

impl Outcome for i32 {
    fn code(self) -> i32 {
        self
    }
}

/// Runs the body of a call.
pub(crate) fn guard<T: Outcome>(body: impl FnOnce() -> Result<T, Fault>) -> i32 {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let words =
            panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(Fault(BELTFIRE_ERROR_INTERNAL, format!("a bug in the library: {}", words.unwrap_or("a panic"))))
    });
    outcome.map(Outcome::code).unwrap_or_else(|Fault(code, cause)| {
        let cause = CString::new(cause.replace(char::is_control, " ")).unwrap_or_default();
        // A thread that is ending has nowhere to keep it.
        _ = LAST_ERROR.try_with(|last| last.replace(cause));
        code
    })
}

/// Why this thread's latest failed call failed, in UTF-8. It is never null, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// A pointer that is not null. Results are checked before anything is done, so a refused call changes nothing.
pub(crate) fn given<T>(pointer: *const T, name: &str) -> Result<NonNull<T>, Fault> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| Fault::argument(name, "is null"))
}

/// # Safety
/// `pointer` is null, or leads to a `T`.
pub(crate) unsafe fn value<T: Copy>(pointer: *const T, name: &str) -> Result<T, Fault> {
    // SAFETY: by the caller's promise.
    Ok(unsafe { given(pointer, name)?.read_unaligned() })
}

/// # Safety
/// `pointer` is null, or leads to `length` bytes that last for `'a`.
pub(crate) unsafe fn bytes<'a>(pointer: *const c_void, length: usize) -> Result<&'a [u8], Fault> {
    match length {
        0 => Ok(&[]),
        size if size > MAX_RELIABLE_MESSAGE => {
            Err(OverlayError::TooLarge { size, limit: MAX_RELIABLE_MESSAGE }.into())
        }
        // SAFETY: by the caller's promise.
        _ => Ok(unsafe { std::slice::from_raw_parts(given(pointer, "payload")?.as_ptr().cast(), length) }),
    }
}

/// # Safety
/// `pointer` is null, or leads to text that ends in a zero and lasts for `'a`.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Fault> {
    // SAFETY: by the caller's promise.
    let text = unsafe { CStr::from_ptr(given(pointer, name)?.as_ptr()) };
    text.to_str().map_err(|_| Fault::argument(name, "is not UTF-8"))
}
