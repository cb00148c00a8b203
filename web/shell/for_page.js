// Linked into a game's script, where it can reach the parts of Emscripten that page/game.js needs.
Module['forPage'] = { callMain, FS, IDBFS };
