use std::sync::Arc;

use leptos::{html, prelude::*, task::spawn_local};
use model::memory::{Memory, kept_memories};
use recall::graph::{Graph, Layout, Reading, Sort};
use sync::{Collection, Database, Result};
use ui::{
    Card, Choice, Field, FieldKind, Hint, IconButton, LinkButton, ReadError, Row, Switch, Text, Tone,
    browser::{logged, matches_media, next_frame, sleep},
    dynamic, listed, live, mood_name, setting, t,
};
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, KeyboardEvent, PointerEvent};

use crate::{
    camera::{Camera, SIZE},
    painting::{COLOURS, Painting, Style},
    styles::JAR,
};

const READ_AT_ONCE: usize = 250;
const MOST_LISTED: usize = 14;
/// In the drawing's units.
const REACH: f32 = 36.0;

async fn read(database: Database) -> Result<Arc<Graph>> {
    let mut readings = Vec::new();
    for memories in kept_memories(&database, None).await?.chunks(READ_AT_ONCE) {
        readings.extend(memories.iter().map(Reading::of));
        sleep(0).await;
    }
    Ok(Graph::of(&readings).into())
}

fn sort_name(sort: Sort) -> Text {
    [t("A memory", "记忆"), t("A tag", "标签"), t("A person or a place", "人物或地点"), t("A topic", "话题")]
        [sort as usize]
}

/// What changes from frame to frame, outside any signal.
#[derive(Default)]
struct Scene {
    graph: Arc<Graph>,
    layout: Option<Layout>,
    camera: Camera,
    points: Vec<[f32; 3]>,
    colours: Vec<String>,
    /// Each pointer that is down, and where it is.
    pointers: Vec<(i32, [f32; 2])>,
    travelled: f32,
    is_stale: bool,
}

#[derive(Clone, Copy)]
struct Controls {
    scene: StoredValue<Scene>,
    style: RwSignal<usize>,
    spins: RwSignal<bool>,
    chosen: RwSignal<Option<u32>>,
}

impl Controls {
    fn aim(self, change: impl FnOnce(&mut Camera)) {
        self.scene.update_value(|scene| (change(&mut scene.camera), scene.is_stale = true).0);
    }

    fn frame(self, canvas: &HtmlCanvasElement) -> Option<()> {
        self.scene.try_update_value(|scene| {
            let Some(layout) = &mut scene.layout else { return };
            let is_turning = self.spins.get_untracked()
                && scene.pointers.is_empty()
                && self.chosen.get_untracked().is_none()
                && !layout.places.is_empty();
            scene.camera.turn(if is_turning { 0.002 } else { 0.0 }, 0.0);
            let (is_settling, width) = (
                layout.step(&scene.graph),
                (f64::from(canvas.client_width()) * window().device_pixel_ratio().min(2.0)) as u32,
            );
            // Without motion, it is drawn once it has settled.
            if (is_settling && matches_media("(prefers-reduced-motion)"))
                || !(is_settling || is_turning || scene.is_stale || canvas.width() != width)
            {
                return;
            }
            if canvas.width() != width {
                canvas.set_width(width);
                canvas.set_height(width * 4 / 3);
            }
            if std::mem::take(&mut scene.is_stale)
                && let Some(style) = logged(window().get_computed_style(canvas)).flatten()
            {
                scene.colours = COLOURS.map(|name| style.get_property_value(name).unwrap_or_default()).into();
            }
            scene.points = scene.camera.project(&layout.places);
            let Some(pen) = logged(canvas.get_context("2d")).flatten() else { return };
            let (style, chosen) =
                ([Style::Galaxy, Style::Ink, Style::Silk][self.style.get_untracked()], self.chosen.get_untracked());
            let painting = Painting {
                pen: pen.unchecked_ref(),
                graph: &scene.graph,
                points: &scene.points,
                colours: &scene.colours,
                style,
                zoom: scene.camera.zoom,
                chosen,
            };
            logged(painting.paint(f64::from(width) / f64::from(SIZE[0])));
        })
    }

    fn point_of(event: &PointerEvent) -> [f32; 2] {
        let width = event_target::<web_sys::Element>(event).client_width().max(1) as f32;
        [event.offset_x(), event.offset_y()].map(|offset| offset as f32 * SIZE[0] / width)
    }

    fn pressed(self, event: &PointerEvent) {
        logged(event_target::<web_sys::Element>(event).set_pointer_capture(event.pointer_id()));
        self.scene.update_value(|scene| {
            (scene.pointers.push((event.pointer_id(), Self::point_of(event))), scene.travelled = 0.0).0
        });
    }

    /// One pointer turns it, and two pinch.
    fn moved(self, event: &PointerEvent) {
        let (to, distance) = (Self::point_of(event), |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).hypot(a[1] - b[1]));
        self.scene.update_value(|scene| {
            let Some(index) = scene.pointers.iter().position(|(id, _)| *id == event.pointer_id()) else { return };
            let from = std::mem::replace(&mut scene.pointers[index].1, to);
            match scene.pointers.get(usize::from(index == 0)).filter(|_| scene.pointers.len() > 1) {
                Some((_, other)) => scene.camera.zoom_by(distance(to, *other) / distance(from, *other).max(1.0)),
                None => scene.camera.turn((to[0] - from[0]) / 160.0, (to[1] - from[1]) / 160.0),
            }
            (scene.travelled, scene.is_stale) = (scene.travelled + distance(from, to), true);
        });
    }

    fn released(self, event: &PointerEvent) {
        let [x, y] = Self::point_of(event);
        let tapped = self.scene.try_update_value(|scene| {
            scene.pointers.retain(|(id, _)| *id != event.pointer_id());
            let near = scene
                .points
                .iter()
                .zip(0..)
                .map(|(point, node)| ((point[0] - x).hypot(point[1] - y), node))
                .filter(|(distance, _)| *distance < REACH);
            (scene.travelled < 8.0 && event.type_() == "pointerup")
                .then(|| near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node))
        });
        tapped.flatten().into_iter().for_each(|node| self.chosen.set(node));
    }

    fn keyed(self, event: &KeyboardEvent) {
        let Some(index) =
            ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"].iter().position(|key| *key == event.key())
        else {
            return;
        };
        event.prevent_default();
        self.aim(|camera| camera.turn([-0.2, 0.2, 0.0, 0.0][index], [0.0, 0.0, -0.2, 0.2][index]));
    }
}

#[component]
pub fn Jar() -> impl IntoView {
    let controls = Controls {
        scene: StoredValue::default(),
        style: RwSignal::new(0),
        spins: RwSignal::new(!matches_media("(prefers-reduced-motion)")),
        chosen: RwSignal::new(None),
    };
    let (found, canvas, theme) =
        (live(&[Memory::NAME], read), NodeRef::<html::Canvas>::new(), setting(|settings| settings.theme));
    Effect::new(move || {
        let graph = found.value.get().unwrap_or_default();
        controls.chosen.set(None);
        controls.scene.update_value(|scene| {
            (scene.layout, scene.graph, scene.points, scene.is_stale) =
                (Some(Layout::new(&graph)), graph, Vec::new(), true)
        });
    });
    Effect::new(move || (controls.style.track(), controls.chosen.track(), theme.track(), controls.aim(|_| {})).0);
    canvas.on_load(move |canvas| {
        spawn_local(async move {
            while controls.frame(&canvas).is_some() {
                next_frame().await;
            }
        });
    });
    let zoom = move |factor: f32| controls.aim(|camera| camera.zoom_by(factor));
    let summary = move || {
        found
            .map(|graph| {
                let (lights, threads) = (graph.nodes.len(), graph.links.len());
                let [light, thread] = [lights, threads].map(|count| if count == 1 { "" } else { "s" });
                t("{0} light{2} and {1} thread{3}", "{0} 个光点，{1} 条连线")
                    .with(&[&lights, &threads, &light, &thread])
            })
            .unwrap_or_default()
    };
    view! { class=JAR,
        <ReadError of=found.reading />
        <div class="room">
            <div class="jar">
                <img src="/art/rooms/jar-rose.svg" alt="" />
                <canvas node_ref=canvas tabindex="0" role="img" aria-label=t("The graph. Arrow keys turn it.", "星图。可以用方向键转动。") data-testid="graph"
                    on:pointerdown=move |event| controls.pressed(&event) on:pointermove=move |event| controls.moved(&event)
                    on:pointerup=move |event| controls.released(&event) on:pointercancel=move |event| controls.released(&event) on:keydown=move |event| controls.keyed(&event)
                    on:wheel=move |event: web_sys::WheelEvent| (event.prevent_default(), zoom(if event.delta_y() < 0.0 { 1.12 } else { 0.89 })).0></canvas>
            </div>
            <div class="side">
                {dynamic(move || found.value.get().map_or_else(|| ().into_any(), |graph| details(graph, controls.chosen)))}
                <Choice label=t("Drawn as", "画法") options=vec![t("Galaxy", "星河"), t("Ink", "水墨"), t("Silk", "丝线")] chosen=controls.style on_choose=move |index: usize| controls.style.set(index) />
                <Row>
                    <IconButton icon="minus" label=t("Zoom out", "缩小") on_press=move || zoom(0.75) />
                    <IconButton icon="plus" label=t("Zoom in", "放大") on_press=move || zoom(1.33) />
                    <Switch label=t("Turning", "自转") is_on=controls.spins on_toggle=move || controls.spins.update(|spins| *spins ^= true) />
                </Row>
                <p class="summary" data-testid="graph-summary">{summary}</p>
            </div>
        </div>
    }
}

/// The chosen node and its neighbours, or else a way to find one.
fn details(graph: Arc<Graph>, chosen: RwSignal<Option<u32>>) -> AnyView {
    if graph.nodes.is_empty() {
        return view! {
            <Card title=t("The jar is empty", "罩子里还是空的")>
                <Hint>{t("Each memory becomes a light, joined to the people, tags and topics that it shares with others.", "每条记忆会成为一个光点，与它提到的人物、标签和话题连在一起。")}</Hint>
                <Row><LinkButton label=t("Write a memory", "写一条记忆") tone=Tone::Primary href="/room/memory-review" /></Row>
            </Card>
        }.into_any();
    }
    let (graph, query) = (StoredValue::new(graph), RwSignal::new(String::new()));
    let chips = move |nodes: Vec<u32>| {
        listed(nodes.into_iter().take(MOST_LISTED).map(|number| {
            let node = graph.with_value(|graph| graph.nodes[number as usize].clone());
            view! { class=JAR, <button type="button" class="chip" data-sort=node.sort as u8 on:click=move |_| (query.set(String::new()), chosen.set(Some(number))).0>{node.label}</button> }
        }))
    };
    let contents = move || {
        let (graph, typed) = (graph.get_value(), query.get().trim().to_lowercase());
        let Some((number, node)) = chosen
            .get()
            .filter(|_| typed.is_empty())
            .and_then(|number| Some((number, graph.nodes.get(number as usize)?.clone())))
        else {
            let mut matching: Vec<_> = (0..graph.nodes.len() as u32)
                .filter(|number| graph.nodes[*number as usize].label.to_lowercase().contains(&typed))
                .collect();
            matching.sort_by_key(|number| {
                (
                    graph.nodes[*number as usize].sort == Sort::Memory,
                    std::cmp::Reverse((graph.nodes[*number as usize].weight * 1000.0) as u32),
                )
            });
            return view! { class=JAR, <div class="chips">{chips(matching)}</div> }.into_any();
        };
        let facts = [
            Some(sort_name(node.sort).into()),
            node.mood.map(|mood| mood_name(mood).into()),
            Some(t("links: {}", "{} 条连线").with(&[&graph.neighbours(number).count()])),
        ];
        view! { class=JAR,
            <div class="chosen" role="status" data-testid="node">
                <h2>{node.label}</h2>
                <Hint>{facts.into_iter().flatten().collect::<Vec<String>>().join(" · ")}</Hint>
                {listed((node.sort == Sort::Memory).then(|| view! { <a href=format!("/room/memory-review?open={}", node.id)>{t("Open the memory", "打开这条记忆")}</a> }))}
            </div>
            <div class="chips">{chips(graph.neighbours(number).collect())}</div>
        }
        .into_any()
    };
    view! { <Field label=t("Find a light", "找一个光点") kind=FieldKind::Search value=query />{dynamic(contents)} }
        .into_any()
}
