// Redraws the pictures of the memory, heartbeat and graph rooms: `node xtask/art/rooms/draw.mjs`.
import { drawGraph } from './graph.mjs';
import { drawHeartbeat } from './heartbeat.mjs';
import { drawMemory } from './memory.mjs';

drawMemory();
drawHeartbeat();
drawGraph();
