//! Quests, played by nothing but their markers and the choices in talks.

use beltfire_game::planets::{
    Action, Category, Character, Goods, Knowledge, Marker, Quest, QuestKind, Rarity, Refusal, Resource,
    Species,
};
use beltfire_world::planet::{PlanetId, SiteKind};

use crate::world::*;

fn quest(world: &World, kind: QuestKind) -> Option<Quest> {
    world.dossier(ANN).quests.into_iter().find(|quest| quest.kind == kind)
}

fn follow(world: &mut World, quest: &Quest) {
    let dossier = world.dossier(ANN);
    match quest.marker.unwrap() {
        Marker::Character(character) => {
            world.meet(ANN, character);
            match character {
                _ if quest.kind != QuestKind::Opening => {}
                Character::Trader => {
                    world.act(ANN, Action::Sell(Goods::Resource(Resource::Timber, 1))).unwrap()
                }
                Character::Registrar => {
                    world.act(ANN, world.dossier(ANN).talk.unwrap().choices[0].action.clone()).unwrap()
                }
                _ => {}
            }
        }
        Marker::Resource(resource) => world.gather(ANN, resource),
        Marker::Creature(species) => {
            world.shoot(ANN, 5);
            world.slay(ANN, species.unwrap_or(Species::Grazer));
        }
        Marker::Crafting => {
            let mut affordable =
                dossier.blueprints.values().filter(|it| dossier.stock.lacks(it.cost).is_none());
            let part = affordable.clone().find(|it| it.card.category.is_ship_part());
            world.act(ANN, Action::Craft(part.or(affordable.next()).unwrap().card.design)).unwrap();
        }
        Marker::Pack => world.act(ANN, Action::Equip(world.item(ANN, Category::Plating).0)).unwrap(),
        Marker::Place(planet, place) => world.go(ANN, planet, place),
        Marker::Building(planet, tile) => world.hut(ANN, &world.realm.planet(planet).site(tile).unwrap()),
        _ => {
            world.people[ANN].place = None;
            world.visit(ANN);
        }
    }
}

fn graduate(world: &mut World) -> Vec<u32> {
    let mut steps = Vec::new();
    while let Some(lesson) = quest(world, QuestKind::Opening).filter(|_| steps.len() < 40) {
        assert_eq!(world.act(ANN, Action::Abandon(lesson.id)), Err(Refusal::Essential));
        steps.push(lesson.id.0);
        follow(world, &lesson);
        world.save();
        world.crash();
    }
    steps
}

#[test]
fn the_opening_chain_pays_for_itself_and_survives_a_restart_at_every_step() {
    for knowledge in crate::knowledge::SETTINGS {
        let mut world = World::with(7, tuning(|it| it.knowledge = knowledge));
        // Three loads of timber, three creatures in all, and two goes at the ship part. Nothing else is gathered.
        assert_eq!(graduate(&mut world), [0, 1, 1, 1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 9, 10]);
        let dossier = world.dossier(ANN);
        assert_eq!((dossier.quests_done, dossier.blueprints.len(), dossier.titles.len()), (11, 3, 1));
        assert!(world.realm.edge(id(ANN)).exposure < 0.95);
        assert_eq!(i64::from(world.people[ANN].credits), world.realm.audit().credits);
        world.balance();
    }
}

#[test]
fn jobs_of_every_kind_reach_every_planet_and_grow_in_worth() {
    let mut world = World::with(7, tuning(|it| it.regrowth_time = 1.0));
    graduate(&mut world);
    let (mut pay, mut planets) = (Vec::new(), Vec::new());
    for _ in 0..8 {
        world.enrich(ANN);
        world.meet(ANN, Character::Steward);
        let choices = world.dossier(ANN).talk.unwrap().choices.into_iter().map(|choice| choice.action);
        for accept in choices.filter(|action| matches!(action, Action::Accept(_))) {
            world.act(ANN, accept.clone()).unwrap();
            assert_eq!(world.act(ANN, accept), Err(Refusal::NotOffered));
        }
        let (jobs, before) = (world.dossier(ANN).quests, world.people[ANN].credits);
        let kinds: Vec<_> = jobs.iter().map(|job| job.kind).collect();
        assert_eq!(kinds, [QuestKind::Hunt, QuestKind::Gather, QuestKind::Deliver, QuestKind::Explore]);
        for kind in kinds {
            for _ in 0..100 {
                let Some(job) = quest(&world, kind) else { break };
                if let Some(Marker::Place(planet, place)) = job.marker {
                    assert!(world.realm.planet(planet).height(place) > 0.0);
                    planets.push(planet);
                }
                follow(&mut world, &job);
            }
        }
        let promised: u32 =
            jobs.iter().map(|job| job.reward.split(' ').next().unwrap().parse::<u32>().unwrap()).sum();
        assert_eq!((world.people[ANN].credits - before, world.dossier(ANN).quests), (promised, Vec::new()));
        pay.push(promised);
    }
    assert!(pay[7] > 3 * pay[0], "{pay:?}");
    assert!(PlanetId::ALL.iter().all(|planet| planets.contains(planet)));
    assert!(world.dossier(ANN).blueprints.len() > 8 && world.dossier(ANN).items.len() > 14);
    world.balance();
}

#[test]
fn a_crate_is_lost_by_dying_and_bought_resources_are_not_gathered() {
    let mut world = World::new();
    graduate(&mut world);
    world.meet(ANN, Character::Steward);
    let choices = world.dossier(ANN).talk.unwrap().choices;
    choices[1..3].iter().for_each(|choice| world.act(ANN, choice.action.clone()).unwrap());
    world.enrich(ANN);
    world.meet(ANN, Character::Steward);
    let gather = quest(&world, QuestKind::Gather).unwrap();
    assert_eq!(gather.progress.0, 0);
    world.act(ANN, Action::Abandon(gather.id)).unwrap();
    assert_eq!(world.act(ANN, Action::Abandon(gather.id)), Err(Refusal::Gone));

    Character::ALL.iter().for_each(|&character| world.meet(ANN, character));
    assert_eq!(quest(&world, QuestKind::Deliver).unwrap().progress, (1, 2));
    world.realm.fell(id(ANN), None, world.people[ANN].place.unwrap());
    assert_eq!(quest(&world, QuestKind::Deliver).unwrap().progress, (0, 2));
}

#[test]
fn a_ruin_begins_a_secret_quest_whose_trail_the_ranger_reads() {
    let mut world = World::with(7, tuning(|it| it.knowledge = Knowledge::Secrets));
    assert_eq!(world.act(ANN, Action::Search), Err(Refusal::NoRuin));
    let ruin = world.realm.planet(COLONY).ruins().nth(2).unwrap().before(2.0);
    world.go(ANN, COLONY, ruin);
    world.act(ANN, Action::Search).unwrap();
    assert_eq!(world.act(ANN, Action::Search), Err(Refusal::Searched));
    for signs in [1, 2] {
        let trail = quest(&world, QuestKind::Secret).unwrap();
        assert_eq!((trail.progress, trail.marker), ((signs, 3), None));
        world.meet(ANN, Character::Ranger);
        let choices = world.dossier(ANN).talk.unwrap().choices;
        world
            .act(ANN, choices.into_iter().find(|it| it.text.contains(COLONY.name())).unwrap().action)
            .unwrap();
        let trail = quest(&world, QuestKind::Secret).unwrap();
        follow(&mut world, &trail);
        world.act(ANN, Action::Search).unwrap();
    }
    assert_eq!(
        (quest(&world, QuestKind::Secret), world.act(ANN, Action::Search)),
        (None, Err(Refusal::Searched))
    );
    let (_, treasure) = world.dossier(ANN).items.pop_last().unwrap();
    assert!(treasure.rarity >= Some(Rarity::Epic) && world.people[ANN].credits == 300);
    // Each has a cache of their own.
    world.go(BOB, COLONY, ruin);
    world.act(BOB, Action::Search).unwrap();
    world.balance();
}

#[test]
fn a_reward_waits_for_room_in_the_pack() {
    let mut world = World::new();
    graduate(&mut world);
    world.enrich(ANN);
    world.fill_pack(ANN);
    let made = world.realm.audit().items;
    while world.realm.audit().items == made {
        world.meet(ANN, Character::Steward);
        world.act(ANN, world.dossier(ANN).talk.unwrap().choices[3].action.clone()).unwrap();
        while let Some(job) = quest(&world, QuestKind::Explore) {
            follow(&mut world, &job);
        }
    }
    let full = world.dossier(ANN).items;
    world.act(ANN, Action::Drop(world.pistol(ANN))).unwrap();
    let now = world.dossier(ANN).items;
    assert!(now.len() == full.len() && now.keys().last() > full.keys().last());
    world.balance();
}

#[test]
fn a_kill_counts_for_those_nearby_who_have_just_hit_such_a_creature() {
    let counts = |species, seconds, metres| {
        let mut world = World::new();
        world.meet(ANN, Character::Steward);
        (0..3).for_each(|_| world.gather(ANN, Resource::Timber));
        let (planet, feet) = world.people[ANN].place.unwrap();
        world.realm.strike(id(ANN), world.realm.edge(id(ANN)).weapon, Some(species));
        world.wait(seconds);
        world.realm.slay(Some(id(BOB)), Species::Grazer, (planet, feet + glam::Vec3::X * metres));
        world.visit(ANN);
        world.dossier(ANN).quests_done == 3
    };
    assert!(counts(Species::Grazer, 5.0, 40.0));
    assert!(
        !counts(Species::Tusker, 5.0, 40.0)
            && !counts(Species::Grazer, 7.0, 40.0)
            && !counts(Species::Grazer, 5.0, 60.0)
    );
}

/// Takes the Steward's survey and does it. Gives it as it was at each of its markers.
fn survey(world: &mut World) -> Vec<Quest> {
    world.meet(ANN, Character::Steward);
    world.act(ANN, world.dossier(ANN).talk.unwrap().choices[3].action.clone()).unwrap();
    Vec::from_iter(std::iter::from_fn(|| quest(world, QuestKind::Explore).inspect(|job| follow(world, job))))
}

#[test]
fn no_marker_is_on_a_claim_where_an_owner_could_wall_it_in() {
    let mut world = World::new();
    graduate(&mut world);
    for job in (0..100).flat_map(|_| survey(&mut world)).collect::<Vec<_>>() {
        let Some(Marker::Place(planet, place)) = job.marker else { panic!("{job:?}") };
        let site = world.realm.planet(planet).site_at(place);
        assert!(site.is_none_or(|site| site.kind == SiteKind::House), "{job:?}");
    }
}

#[test]
fn a_job_pays_an_item_in_place_of_a_blueprint_that_cannot_be_kept() {
    let mut world = World::new();
    graduate(&mut world);
    world.fill_library(ANN);
    let had = world.dossier(ANN).items.len();
    let jobs = (1..30).find(|_| survey(&mut world)[0].reward.contains("blueprint")).unwrap();
    assert_eq!(world.dossier(ANN).items.len(), had + jobs);
}
