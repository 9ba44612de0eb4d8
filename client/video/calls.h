/* How the module and the program in ffmpeg/ are called. */
#pragma once

#include <stddef.h>

#include "client/video/movie.h"
#include "common/base/path.h"

/* Where one of them is installed. */
static inline Path movie_helper_path(const char *name) {
    return path_absolute(path_format("%s/../../lib/chicane/%s", path_assets().text, name).text);
}

/* The module exports the writer's functions, as `writer_calls`. */
typedef struct {
    MovieWriter *(*open)(const char *path, MovieFormat format, Error *error);
    bool (*picture)(MovieWriter *writer, const void *rgba, Error *error);
    bool (*sound)(MovieWriter *writer, const int16_t *stereo, int frames, Error *error);
    bool (*finish)(MovieWriter *writer, Error *error);
    void (*free)(MovieWriter *writer);
} WriterCalls;

/* `decoder pictures|sound FILE` writes an Error, which is empty if the file opened, and then each
 * MoviePiece followed by so many bytes of its data. */
static inline size_t movie_piece_bytes(const MoviePiece *piece) {
    return 4 * (size_t)piece->width * (size_t)piece->height +
           2 * sizeof(int16_t) * (size_t)piece->frames;
}
