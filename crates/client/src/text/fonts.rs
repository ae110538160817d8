//! The built-in font, and the system's for characters that it lacks.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};
use std::{fs, thread};

use epaint::text::{FallbackRequest, FontData, FontDefinitions, FontFamily, FontInsert, FontProvider};
use fontdb::{Database, FaceInfo, Source, Style};
use skrifa::MetadataProvider;

/// Best first. A font that is taken for one character is used for all that it has, so those that are made for
/// one script come before those that have a little of everything.
const FAVOURITES: [&str; 5] = ["Emoji", "Noto Sans", " UI", "Sans", "Gothic"];

static FACES: LazyLock<Vec<Face>> = LazyLock::new(survey);

struct Face {
    path: PathBuf,
    index: u32,
    /// Lower is better.
    rank: (usize, u16),
    /// A bit for each character that it has, by block of 128.
    blocks: BTreeMap<u32, u128>,
}

/// Sets all text in Inter, whose weight each piece of text chooses.
pub(crate) fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
    fonts.font_data.insert("Inter".into(), Arc::new(inter));
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "Inter".into());
    context.set_fonts(fonts);
    context.add_font_provider(Arc::new(SystemFonts::default()));
}

/// Reads a font's file when one of its characters is first shown.
#[derive(Default)]
pub(crate) struct SystemFonts {
    files: Mutex<BTreeMap<PathBuf, Arc<Vec<u8>>>>,
}

impl SystemFonts {
    /// Lists the fonts in the background, so that the first frame to need one does not wait for that.
    pub(crate) fn prepare() {
        _ = thread::Builder::new().name("fonts".into()).spawn(|| _ = LazyLock::force(&FACES));
    }
}

impl FontProvider for SystemFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        let face = best(&FACES, request.cluster.chars().next()?)?;
        let mut files = self.files.lock().ok()?;
        if !files.contains_key(&face.path) {
            files.insert(face.path.clone(), Arc::new(fs::read(&face.path).ok()?));
        }
        let name = format!("{}#{}", face.path.display(), face.index);
        Some(FontInsert::new(&name, FontData::from_blob(files[&face.path].clone(), face.index), Vec::new()))
    }
}

/// Of equally liked faces, the one with most of the character's neighbours is the one for its script.
fn best(faces: &[Face], wanted: char) -> Option<&Face> {
    let (block, bit) = place(wanted.into());
    let candidates = faces.iter().filter_map(|face| Some((face, *face.blocks.get(&block)?)));
    let having = candidates.filter(|(_, bits)| bits & bit != 0);
    having.min_by_key(|(face, bits)| (face.rank, Reverse(bits.count_ones()))).map(|(face, _)| face)
}

fn place(code: u32) -> (u32, u128) {
    (code / 128, 1 << (code % 128))
}

fn survey() -> Vec<Face> {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut upright: Vec<_> = database.faces().filter(|face| face.style == Style::Normal).collect();
    // One weight of each family is enough.
    upright.sort_by_key(|face| (family(face), boldness(face)));
    upright.dedup_by_key(|face| family(face));
    upright.into_iter().filter_map(|face| describe(&database, face)).collect()
}

fn family(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |(name, _)| name)
}

fn boldness(face: &FaceInfo) -> u16 {
    face.weight.0.abs_diff(fontdb::Weight::NORMAL.0)
}

fn describe(database: &Database, face: &FaceInfo) -> Option<Face> {
    let Source::File(path) = &face.source else { return None };
    let blocks = database.with_face_data(face.id, |bytes, index| {
        let mut blocks = BTreeMap::new();
        for (code, _) in skrifa::FontRef::from_index(bytes, index).ok()?.charmap().mappings() {
            let (block, bit) = place(code);
            *blocks.entry(block).or_default() |= bit;
        }
        Some(blocks)
    })??;
    let liking = FAVOURITES.iter().position(|part| family(face).contains(part)).unwrap_or(FAVOURITES.len());
    Some(Face { path: path.clone(), index: face.index, rank: (liking, boldness(face)), blocks })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn face(name: &str, liking: usize, characters: &str) -> Face {
        let mut blocks = BTreeMap::new();
        for (block, bit) in characters.chars().map(|character| place(character.into())) {
            *blocks.entry(block).or_default() |= bit;
        }
        Face { path: name.into(), index: 0, rank: (liking, 0), blocks }
    }

    #[test]
    fn a_character_gets_the_best_liked_font_that_is_made_for_its_script() {
        let faces = [face("all", 3, "אבגדก"), face("maths", 1, "א"), face("hebrew", 1, "אבג")];
        let chosen = ['א', 'ד', 'ก', 'あ'].map(|wanted| best(&faces, wanted)?.path.to_str());
        assert_eq!(chosen, [Some("hebrew"), Some("all"), Some("all"), None]);
    }
}
