//! Places the nodes in a ball: links pull, and each node pushes a few others away, so a step is linear in their number.

use super::Graph;
use crate::terms::hash;

const STEPS: u32 = 120;
const PUSHERS: usize = 12;

pub struct Layout {
    /// Within the unit ball.
    pub places: Vec<[f32; 3]>,
    steps: u32,
    random: u64,
}

fn length(vector: [f32; 3]) -> f32 {
    vector.iter().map(|part| part * part).sum::<f32>().sqrt()
}

impl Layout {
    /// A node starts where its name puts it, so the graph keeps its shape from one visit to the next.
    pub fn new(graph: &Graph) -> Self {
        let start = |seed: u64| {
            [0, 21, 42]
                .map(|shift| (seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift & 0xFFFF) as f32 / 65_535.0 - 0.5)
        };
        Self {
            places: graph.nodes.iter().map(|node| start(hash(&format!("{}{}", node.id, node.label)))).collect(),
            steps: 0,
            random: 1,
        }
    }

    /// `false` once it has settled.
    pub fn step(&mut self, graph: &Graph) -> bool {
        let (count, heat) = (self.places.len(), 1.0 - self.steps as f32 / STEPS as f32);
        if self.steps >= STEPS || count == 0 {
            return false;
        }
        let apart = |places: &[[f32; 3]], a: usize, b: usize| [0, 1, 2].map(|axis| places[a][axis] - places[b][axis]);
        let nudge = |place: &mut [f32; 3], way: [f32; 3], share: f32| {
            *place = [0, 1, 2].map(|axis| place[axis] + way[axis] * share)
        };
        let rest = 0.9 / (count as f32).cbrt();
        for &(a, b) in &graph.links {
            let way = apart(&self.places, a as usize, b as usize);
            let pull = 0.12 * heat * (1.0 - rest / length(way).max(rest / 2.0));
            nudge(&mut self.places[a as usize], way, -pull);
            nudge(&mut self.places[b as usize], way, pull / 2.0);
        }
        for node in 0..count {
            for _ in 0..PUSHERS {
                self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let way = apart(&self.places, node, (self.random >> 33) as usize % count);
                nudge(&mut self.places[node], way, 0.003 * heat / (length(way).powi(2) + 0.02));
            }
            let place = self.places[node];
            self.places[node] = place.map(|part| part * (1.0 - 0.03 * heat) / length(place).max(1.0));
        }
        self.steps += 1;
        true
    }
}
