/* The product's stated limits. Past one, the answer is a quick refusal that names it. */
#pragma once

enum {
    LIMIT_CARS = 64,
    LIMIT_SPECTATORS = 1000,
    LIMIT_NAME_CHARS = 32,
    LIMIT_CHAT_CHARS = 200,
    LIMIT_TRACK_M = 30000,
    LIMIT_TRACK_POINTS = 200000,
    LIMIT_SCENE_BYTES = 16 << 20,
    LIMIT_SCENE_DEPTH = 32,
    LIMIT_SCENE_ENTITIES = 100000,
    LIMIT_CAR_ENTITIES = 1000, /* in a car's scene, which is drawn once for each entrant */
    LIMIT_CAR_BYTES = 1 << 20, /* as it travels */
    LIMIT_IMAGE_PIXELS = 8192, /* along each side */
    LIMIT_MODEL_TRIANGLES = 2000000,
    LIMIT_MODEL_PARTS = 20000,
    LIMIT_MODEL_DEPTH = 1024,
    LIMIT_RECORDING_S = 24 * 3600,
    LIMIT_RECORDING_EVENTS = 2000000, /* 64 cars make about 1.7 million in 24 hours */

    /* Room for the longest UTF-8 text of each kind, with its terminator. */
    NAME_BYTES = 4 * LIMIT_NAME_CHARS + 1,
    CHAT_BYTES = 4 * LIMIT_CHAT_CHARS + 1,
};
