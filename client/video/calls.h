/* What the module in ffmpeg/ exports: the functions of movie.h, in two tables. */
#pragma once

#include "client/video/movie.h"

typedef struct {
    MovieWriter *(*open)(const char *path, MovieFormat format, Error *error);
    bool (*picture)(MovieWriter *writer, const void *rgba, Error *error);
    bool (*sound)(MovieWriter *writer, const int16_t *stereo, int frames, Error *error);
    bool (*finish)(MovieWriter *writer, Error *error);
    void (*free)(MovieWriter *writer);
} WriterCalls;

typedef struct {
    MovieReader *(*open)(const char *path, MovieStream stream, Error *error);
    bool (*next)(MovieReader *reader, MoviePiece *piece);
    void (*free)(MovieReader *reader);
} ReaderCalls;
