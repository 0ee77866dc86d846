//! Which rooms have a tile on the landing, and in what order.

use serde::{Deserialize, Serialize};

pub const TILE_COUNT: usize = 6;

/// A room that exists, and the tile that it would like, counted from 0.
pub type Offer<'a> = (&'a str, Option<usize>);

/// The person's choices. An id that this version does not know is kept for the version that does.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    tiles: Vec<String>,
    foot: Vec<String>,
}

impl Layout {
    /// The tiles in order. A room that the person has not yet placed takes its default place if there is space.
    pub fn tiles<'a>(&self, rooms: &[Offer<'a>]) -> Vec<&'a str> {
        let known = |id: &String| rooms.iter().map(|(room, _)| *room).find(|room| room == id);
        let mut tiles: Vec<_> = self.tiles.iter().filter_map(known).take(TILE_COUNT).collect();
        for place in 0..TILE_COUNT {
            for (id, _) in rooms.iter().filter(|(_, wish)| *wish == Some(place)) {
                if tiles.len() < TILE_COUNT && !self.tiles.iter().chain(&self.foot).any(|placed| placed == id) {
                    tiles.insert(place.min(tiles.len()), id);
                }
            }
        }
        tiles
    }

    /// Gives a room a tile or takes it away. A seventh tile is refused.
    pub fn toggle(&mut self, rooms: &[Offer], id: &str) {
        let mut tiles = self.tiles(rooms);
        match tiles.iter().position(|tile| *tile == id) {
            Some(index) => drop(tiles.remove(index)),
            None if tiles.len() < TILE_COUNT => tiles.push(id),
            None => return,
        }
        self.keep(rooms, &tiles);
    }

    /// Swaps a tile with the one before it.
    pub fn raise(&mut self, rooms: &[Offer], index: usize) {
        let mut tiles = self.tiles(rooms);
        if (1..tiles.len()).contains(&index) {
            tiles.swap(index - 1, index);
            self.keep(rooms, &tiles);
        }
    }

    fn keep(&mut self, rooms: &[Offer], tiles: &[&str]) {
        let is_unknown = |id: &String| rooms.iter().all(|(room, _)| room != id);
        let before = std::mem::replace(&mut self.tiles, tiles.iter().map(|id| (*id).into()).collect());
        for (index, id) in before.into_iter().enumerate().filter(|(_, id)| is_unknown(id)) {
            self.tiles.insert(index.min(self.tiles.len()), id);
        }
        self.foot.retain(is_unknown);
        self.foot.extend(rooms.iter().filter(|(id, _)| !tiles.contains(id)).map(|(id, _)| (*id).into()));
    }
}
