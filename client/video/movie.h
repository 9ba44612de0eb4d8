/* Writing and reading video and music with FFmpeg. Pictures are RGBA bytes in rows from the top;
 * sound is 16-bit stereo at MOVIE_SOUND_HZ. */
#pragma once

#include <stdint.h>

#include "common/base/error.h"

enum { MOVIE_SOUND_HZ = 48000 };

typedef struct MovieWriter MovieWriter;

typedef struct {
    int width, height; /* 0 for sound alone */
    int frames_per_s;
    int compression; /* H.264's rate factor: 18 looks perfect, and 6 more halves the size */
} MovieFormat;

/* The extension chooses the format and its usual codecs: .mp4, .avi, .mkv, .webm, .m3u8 (an HLS
 * playlist, with its segments beside it) and so on. NULL on failure. */
MovieWriter *movie_writer_open(const char *path, MovieFormat format, Error *error);

/* Each adds the next picture, or stretch of sound, and does nothing if the format has none. */
bool movie_writer_picture(MovieWriter *writer, const void *rgba, Error *error);
bool movie_writer_sound(MovieWriter *writer, const int16_t *stereo, int frames, Error *error);

/* Completes the file. Until that succeeds, any file that had its name is left as it was; only a
 * playlist is written in place, so that it can be watched as it grows. */
bool movie_writer_finish(MovieWriter *writer, Error *error);
/* NULL is allowed. */
void movie_writer_free(MovieWriter *writer);

typedef struct MovieReader MovieReader;

typedef enum { MOVIE_PICTURES, MOVIE_SOUND } MovieStream;

/* Opens one stream of a local file. NULL on failure, or if it has no such stream. */
MovieReader *movie_reader_open(const char *path, MovieStream stream, Error *error);
/* NULL is allowed. */
void movie_reader_free(MovieReader *reader);

typedef struct {
    double time_s;
    const void *data;  /* valid until the next read */
    int width, height; /* of a picture */
    int frames;        /* of sound */
} MoviePiece;

/* The next picture or stretch of sound. False at the end, or where the file is broken. */
bool movie_reader_next(MovieReader *reader, MoviePiece *piece);
