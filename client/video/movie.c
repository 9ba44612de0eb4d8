/* FFmpeg brings in over a hundred libraries, which cost a process 27 MiB and slow its start. So the
 * code that calls it is a module, loaded only while a movie is open. */
#include <dlfcn.h>
#include <stddef.h>

#include "client/video/calls.h"
#include "common/base/path.h"

/* Each open movie holds it once, and the dynamic linker keeps the count. */
static void *module;
static const WriterCalls *writing;
static const ReaderCalls *reading;

static bool hold_module(Error *error) {
    Path path = path_join(path_assets().text, "../../lib/chicane/ffmpeg.so");
    void *loaded = dlopen(path.text, RTLD_NOW);
    if (!loaded)
        return error_set(error, "cannot load FFmpeg: %s", dlerror());
    module = loaded;
    writing = dlsym(module, "writer_calls");
    reading = dlsym(module, "reader_calls");
    return (writing && reading) || error_set(error, "cannot load FFmpeg: %s", dlerror());
}

/* Lets the module go if the movie did not open. */
static void *hold_for(void *movie) {
    if (!movie)
        dlclose(module);
    return movie;
}

MovieWriter *movie_writer_open(const char *path, MovieFormat format, Error *error) {
    return hold_module(error) ? hold_for(writing->open(path, format, error)) : NULL;
}

bool movie_writer_picture(MovieWriter *writer, const void *rgba, Error *error) {
    return writing->picture(writer, rgba, error);
}

bool movie_writer_sound(MovieWriter *writer, const int16_t *stereo, int frames, Error *error) {
    return writing->sound(writer, stereo, frames, error);
}

bool movie_writer_finish(MovieWriter *writer, Error *error) {
    return writing->finish(writer, error);
}

void movie_writer_free(MovieWriter *writer) {
    if (!writer)
        return;
    writing->free(writer);
    dlclose(module);
}

MovieReader *movie_reader_open(const char *path, MovieStream stream, Error *error) {
    return hold_module(error) ? hold_for(reading->open(path, stream, error)) : NULL;
}

bool movie_reader_next(MovieReader *reader, MoviePiece *piece) {
    return reading->next(reader, piece);
}

void movie_reader_free(MovieReader *reader) {
    if (!reader)
        return;
    reading->free(reader);
    dlclose(module);
}
