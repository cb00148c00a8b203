// The crowd in laige. The game itself is laige_subject_web.cpp.
import createGame from './game.mjs';
import {canvasSize, sheet} from './crowd.mjs';

export async function laige(canvas, crowd) {
    const game = await createGame({canvas});
    const pack = new Uint8Array(await (await fetch('crowd.bin')).arrayBuffer());
    const copyIn = (array, address = game._malloc(array.byteLength)) => {
        game.HEAPU8.set(new Uint8Array(array.buffer), address);
        return address;
    };
    const [x, y, kind, phase] = [crowd.x, crowd.y, crowd.kind, crowd.phase].map((array) => copyIn(array));
    game._start(copyIn(pack), pack.length, sheet.kinds, crowd.size);
    return {
        note: `The sorter runs ${game.UTF8ToString(game._instruction_set())}.`,
        // A C++ game would have moved its crowd in this memory in the first place.
        prepare() {
            copyIn(crowd.x, x);
            copyIn(crowd.y, y);
        },
        draw: () => game._draw(canvasSize.width, canvasSize.height, x, y, kind, phase),
    };
}
