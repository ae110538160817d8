/* Preloaded into the game, this stands in for the kernel's side of an Xbox 360 gamepad, so that no device or privilege
 * is needed: /dev/input becomes the folder in $INPUT_FOLDER, and a pipe in there answers evdev's questions. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define LAST_ARGUMENT(type, after) ({ va_list rest; va_start(rest, after); type it = va_arg(rest, type); va_end(rest); it; })

static const int BUTTONS[] = {BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR, -1};
static const int AXES[] = {ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y, -1};

static const char *moved(const char *path) {
    static __thread char other[4096];
    if (strncmp(path, "/dev/input", 10)) return path;
    snprintf(other, sizeof other, "%s%s", getenv("INPUT_FOLDER"), path + 10);
    return other;
}

int open(const char *path, int flags, ...) { return REAL(open)(moved(path), flags, LAST_ARGUMENT(int, flags)); }
DIR *opendir(const char *path) { return REAL(opendir)(moved(path)); }
int inotify_add_watch(int fd, const char *path, unsigned mask) { return REAL(inotify_add_watch)(fd, moved(path), mask); }

int ioctl(int fd, unsigned long request, ...) {
    unsigned char *answer = LAST_ARGUMENT(void *, request);
    if (_IOC_TYPE(request) != 'E' || _IOC_DIR(request) != _IOC_READ) return REAL(ioctl)(fd, request, answer);
    int question = _IOC_NR(request), axis = question - _IOC_NR(EVIOCGABS(0)), kind = question - _IOC_NR(EVIOCGBIT(0, 0));
    memset(answer, 0, _IOC_SIZE(request));
    if (request == EVIOCGID) *(struct input_id *)answer = (struct input_id){BUS_USB, 0x045e, 0x028e, 0x0114};
    if (question == _IOC_NR(EVIOCGNAME(0))) strcpy((char *)answer, "Microsoft X-Box 360 pad");
    if (kind == EV_KEY || kind == EV_ABS)
        for (const int *code = kind == EV_KEY ? BUTTONS : AXES; *code >= 0; code++) answer[*code / 8] |= 1 << *code % 8;
    if (axis >= 0 && axis <= ABS_MAX)
        *(struct input_absinfo *)answer = axis >= ABS_HAT0X            ? (struct input_absinfo){0, -1, 1}
                                        : axis == ABS_Z || axis == ABS_RZ ? (struct input_absinfo){0, 0, 255}
                                                                          : (struct input_absinfo){0, -32768, 32767, 16, 128};
    return 0;
}
