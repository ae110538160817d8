//! A design's id is its name, as a number: a maker, a trait and a model. So a name can be read back, and tells nothing
//! but the category. The lists fix what stored items are, and never change.

use beltfire_world::Draw;

use crate::planets::{Category, DesignId};

/// Each ends in a consonant and each ending begins with a vowel, so no two makers are spelt alike.
const STEMS: [&str; 32] = [
    "Arv", "Bald", "Brann", "Cald", "Corv", "Dask", "Drev", "Eld", "Fenn", "Gald", "Grel", "Halv", "Ist",
    "Jor", "Kest", "Korr", "Lund", "Marl", "Mord", "Nov", "Orr", "Pell", "Quill", "Rask", "Sold", "Strand",
    "Tarn", "Thal", "Ulm", "Vask", "Wend", "Zell",
];
const ENDINGS: [&str; 24] = [
    "a", "ane", "ar", "ard", "ax", "eck", "el", "en", "er", "eth", "ex", "ian", "ic", "in", "is", "ix", "o",
    "on", "or", "ov", "um", "und", "us", "yn",
];
const TRAITS: [&str; 64] = [
    "Amber", "Ashen", "Autumn", "Azure", "Bitter", "Bold", "Brass", "Bright", "Brisk", "Cobalt", "Cold",
    "Copper", "Crimson", "Dawn", "Deep", "Distant", "Dusk", "Dusty", "Eager", "Ember", "Feral", "Frontier",
    "Frost", "Gilded", "Granite", "Grim", "Hollow", "Honest", "Iron", "Ivory", "Jade", "Keen", "Lone",
    "Lucky", "Lunar", "Midnight", "Misty", "Nimble", "Northern", "Onyx", "Pale", "Patient", "Polar", "Proud",
    "Quiet", "Restless", "Roving", "Russet", "Sable", "Scarlet", "Silent", "Silver", "Sly", "Solar", "Stark",
    "Steady", "Storm", "Stubborn", "Swift", "Tidal", "Umber", "Violet", "Wild", "Winter",
];
/// By category.
const MODELS: [[&str; 8]; 10] = [
    ["Sidearm", "Revolver", "Derringer", "Stinger", "Sparker", "Handgun", "Snub", "Repeater"],
    ["Carbine", "Longarm", "Marksman", "Musket", "Needler", "Longshot", "Railgun", "Fusil"],
    ["Blunderbuss", "Sweeper", "Boomer", "Spreader", "Fowler", "Thumper", "Hailer", "Coachgun"],
    ["Sabre", "Machete", "Cutlass", "Cleaver", "Dirk", "Falchion", "Kukri", "Rapier"],
    ["Pick", "Hatchet", "Mattock", "Auger", "Adze", "Cutter", "Drill", "Sickle"],
    ["Vest", "Cuirass", "Jerkin", "Carapace", "Hauberk", "Mantle", "Brigandine", "Harness"],
    ["Salve", "Tonic", "Elixir", "Balm", "Serum", "Poultice", "Draught", "Tincture"],
    ["Culverin", "Driver", "Battery", "Bombard", "Projector", "Carronade", "Emitter", "Turret"],
    ["Bulwark", "Aegis", "Cladding", "Rampart", "Sheathing", "Bulkhead", "Lattice", "Bastion"],
    ["Tinker", "Welder", "Mender", "Gremlin", "Patcher", "Rigger", "Beetle", "Tender"],
];
/// The lengths of the lists, from an id's lowest digit.
const RADIXES: [usize; 5] = [MODELS.len(), MODELS[0].len(), TRAITS.len(), ENDINGS.len(), STEMS.len()];

impl DesignId {
    fn digits(self) -> [usize; 5] {
        let mut rest = self.0;
        RADIXES.map(|radix| {
            let digit = rest % radix as u64;
            rest /= radix as u64;
            digit as usize
        })
    }

    fn from_digits(digits: [usize; 5]) -> Self {
        Self(digits.into_iter().zip(RADIXES).rfold(0, |id, (digit, radix)| id * radix + digit) as u64)
    }

    /// Any one of a category.
    pub(super) fn any(category: Category, draw: &mut Draw) -> Self {
        let mut digits = RADIXES.map(|radix| draw.below(radix));
        digits[0] = category as usize;
        Self::from_digits(digits)
    }

    /// The one with a name, in any case.
    pub(super) fn named(name: &str) -> Option<Self> {
        let [maker, quality, model] = name.split(' ').collect::<Vec<_>>()[..] else { return None };
        let find = |list: &[&str], word: &str| list.iter().position(|it| it.eq_ignore_ascii_case(word));
        let (stem, ending) = (1..maker.len().min(8)).find_map(|cut| {
            let (stem, ending) = maker.split_at_checked(cut)?;
            find(&STEMS, stem).zip(find(&ENDINGS, ending))
        })?;
        let (category, model) = MODELS
            .iter()
            .enumerate()
            .find_map(|(category, models)| Some((category, find(models, model)?)))?;
        Some(Self::from_digits([category, model, find(&TRAITS, quality)?, ending, stem]))
    }

    pub(super) fn name(self) -> String {
        let [category, model, quality, ending, stem] = self.digits();
        [STEMS[stem], ENDINGS[ending], " ", TRAITS[quality], " ", MODELS[category][model]].concat()
    }

    pub(super) fn category(self) -> Category {
        Category::ALL[(self.0 % MODELS.len() as u64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn millions_of_names_each_lead_back_to_their_own_design() {
        let count = RADIXES.iter().product::<usize>() as u64;
        assert!(count > 3_000_000);
        // The stride shares no factor with a radix, so every word comes up.
        for id in (0..count).step_by(311).map(DesignId) {
            assert_eq!(DesignId::named(&id.name().to_lowercase()), Some(id), "{}", id.name());
        }
        for name in ["", "Arva Amber", "Arva Amber Spoon", "Årva Amber Vest", "Arva Amber Vest Two"] {
            assert_eq!(DesignId::named(name), None);
        }
    }
}
