/// The drawing of the jar is this wide and high, and its dome has this centre and radius.
pub const SIZE: [f32; 2] = [600.0, 800.0];
pub const CENTRE: [f32; 2] = [300.0, 392.0];
const RADIUS: [f32; 2] = [205.0, 235.0];

#[derive(Clone, Copy)]
pub struct Camera {
    yaw: f32,
    pitch: f32,
    pub zoom: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { yaw: 0.0, pitch: 0.2, zoom: 1.0 }
    }
}

impl Camera {
    /// In radians.
    pub fn turn(&mut self, across: f32, down: f32) {
        (self.yaw, self.pitch) = (self.yaw + across, (self.pitch + down).clamp(-1.4, 1.4));
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(0.6, 8.0);
    }

    /// For each place: where it is in the drawing, and how near it is, from 0 to 1.
    pub fn project(self, places: &[[f32; 3]]) -> Vec<[f32; 3]> {
        let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (self.yaw.sin_cos(), self.pitch.sin_cos());
        let project = |[x, y, z]: [f32; 3]| {
            let (x, z) = (x * cos_yaw + z * sin_yaw, z * cos_yaw - x * sin_yaw);
            let (y, z) = (y * cos_pitch + z * sin_pitch, z * cos_pitch - y * sin_pitch);
            let scale = self.zoom / (1.0 - z * 0.2);
            [CENTRE[0] + x * scale * RADIUS[0], CENTRE[1] + y * scale * RADIUS[1], (z + 1.0) / 2.0]
        };
        places.iter().copied().map(project).collect()
    }
}
