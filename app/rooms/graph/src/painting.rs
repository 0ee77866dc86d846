//! One frame. Everything of one colour is one path, so a frame is a few dozen strokes however many nodes there are.

use std::f64::consts::TAU;

use recall::graph::{Graph, Node, Sort};
use wasm_bindgen::JsValue;
use web_sys::CanvasRenderingContext2d;

use crate::camera::{CENTRE, SIZE};

const MOST_LABELS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Galaxy,
    Ink,
    Silk,
}

/// The variables that hold the six moods' colours, and then those of a plain memory, a tag, a person, a topic and text.
pub const COLOURS: [&str; 11] = [
    "--calm",
    "--warm",
    "--bright",
    "--longing",
    "--low",
    "--stormy",
    "--ink-soft",
    "--rose",
    "--gold",
    "--topic",
    "--ink",
];
const GOLD: usize = 8;
const INK: usize = 10;

fn colour_of(node: &Node) -> usize {
    node.mood.map_or(6 + node.sort as usize, |mood| mood as usize)
}

pub struct Painting<'a> {
    pub pen: &'a CanvasRenderingContext2d,
    pub graph: &'a Graph,
    /// From the camera.
    pub points: &'a [[f32; 3]],
    pub colours: &'a [String],
    pub style: Style,
    pub zoom: f32,
    pub chosen: Option<u32>,
}

impl Painting<'_> {
    fn at(&self, node: u32) -> (f64, f64) {
        (self.points[node as usize][0].into(), self.points[node as usize][1].into())
    }

    fn radius(&self, node: u32) -> f64 {
        let crowding = (150.0 / self.points.len() as f32).sqrt().clamp(0.36, 1.0) * self.zoom.sqrt();
        f64::from(
            (3.2 + 5.0 * self.graph.nodes[node as usize].weight)
                * (0.6 + 0.7 * self.points[node as usize][2])
                * crowding,
        )
    }

    fn links(&self, is_drawn: impl Fn(u32, u32) -> bool, colour: usize, opacity: f64) {
        self.pen.begin_path();
        for &(a, b) in self.graph.links.iter().filter(|(a, b)| is_drawn(*a, *b)) {
            let ((x1, y1), (x2, y2)) = (self.at(a), self.at(b));
            self.pen.move_to(x1, y1);
            match self.style {
                Style::Silk => self.pen.quadratic_curve_to(
                    (x1 + x2 + f64::from(CENTRE[0])) / 3.0,
                    (y1 + y2 + f64::from(CENTRE[1])) / 3.0 + 24.0,
                    x2,
                    y2,
                ),
                _ => self.pen.line_to(x2, y2),
            }
        }
        self.pen.set_stroke_style_str(&self.colours[colour]);
        self.pen.set_global_alpha(opacity);
        self.pen.stroke();
    }

    fn discs(&self, nodes: impl Iterator<Item = u32>, scale: f64) -> Result<(), JsValue> {
        self.pen.begin_path();
        for node in nodes {
            let ((x, y), radius) = (self.at(node), self.radius(node) * scale);
            // So small, a square looks the same and costs far less.
            if radius < 2.2 {
                self.pen.rect(x - radius, y - radius, 2.0 * radius, 2.0 * radius);
            } else {
                self.pen.move_to(x + radius, y);
                self.pen.arc(x, y, radius, 0.0, TAU)?;
            }
        }
        Ok(())
    }

    /// `scale` is the canvas's pixels to one of the drawing's.
    pub fn paint(&self, scale: f64) -> Result<(), JsValue> {
        let (pen, nodes) = (self.pen, &self.graph.nodes);
        pen.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0)?;
        pen.clear_rect(0.0, 0.0, SIZE[0].into(), SIZE[1].into());
        // A line under one pixel wide takes the rasteriser's quick path.
        pen.set_line_width(0.95 / scale);
        let faintness = (120.0 / self.graph.links.len() as f64).sqrt().clamp(0.2, 1.0);
        let (colour, opacity) = [(GOLD, 0.45), (INK, 0.5), (7, 0.75)][self.style as usize];
        self.links(|_, _| true, colour, opacity * faintness);

        for colour in 0..INK {
            let members = || (0..nodes.len() as u32).filter(move |node| colour_of(&nodes[*node as usize]) == colour);
            pen.set_fill_style_str(&self.colours[if self.style == Style::Ink { INK } else { colour }]);
            let layers: &[_] =
                [&[(2.8, 0.07), (1.7, 0.16), (0.8, 1.0)][..], &[(1.5, 0.14), (0.7, 0.9)], &[(0.6, 0.95)]]
                    [self.style as usize];
            for (size, opacity) in layers {
                self.discs(members().filter(|node| *opacity > 0.5 || self.radius(*node) > 2.4), *size)?;
                pen.set_global_alpha(*opacity);
                pen.fill();
            }
        }
        if let Some(chosen) = self.chosen {
            pen.set_line_width(1.6);
            self.links(|a, b| a == chosen || b == chosen, GOLD, 1.0);
            self.discs([chosen].into_iter(), 2.4)?;
            pen.stroke();
        }
        self.labels()
    }

    /// The heaviest hubs on the near side, and none over another.
    fn labels(&self) -> Result<(), JsValue> {
        let nodes = &self.graph.nodes;
        let mut hubs: Vec<_> = (0..nodes.len() as u32)
            .filter(|node| nodes[*node as usize].sort != Sort::Memory && self.points[*node as usize][2] > 0.35)
            .collect();
        hubs.sort_by_key(|node| std::cmp::Reverse((nodes[*node as usize].weight * 1000.0) as u32));
        self.pen.set_font("500 21px 'Cormorant Garamond', 'Noto Serif SC', serif");
        self.pen.set_text_align("center");
        self.pen.set_fill_style_str(&self.colours[INK]);
        self.pen.set_global_alpha(0.95);
        let mut placed: Vec<(f64, f64)> = Vec::new();
        for node in self.chosen.into_iter().chain(hubs) {
            let (x, y) = self.at(node);
            let is_in_view = (80.0..520.0).contains(&x) && (150.0..650.0).contains(&y);
            if placed.len() < MOST_LABELS
                && is_in_view
                && placed.iter().all(|(other_x, other_y)| (other_x - x).abs() > 100.0 || (other_y - y).abs() > 26.0)
            {
                self.pen.fill_text(
                    &nodes[node as usize].label.chars().take(18).collect::<String>(),
                    x,
                    y - self.radius(node) - 7.0,
                )?;
                placed.push((x, y));
            }
        }
        Ok(())
    }
}
