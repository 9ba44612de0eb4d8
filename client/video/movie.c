/* FFmpeg brings in over a hundred libraries, which cost a process 27 MiB and slow its start. So the
 * code that calls it is a module, loaded when a movie is first opened. */
#include <dlfcn.h>
#include <stddef.h>

#include "client/video/calls.h"
#include "common/base/path.h"

static const WriterCalls *writing;
static const ReaderCalls *reading;

static bool load_module(Error *error) {
    Path path = path_join(path_assets().text, "../../lib/chicane/ffmpeg.so");
    void *module = dlopen(path.text, RTLD_NOW);
    writing = module ? dlsym(module, "writer_calls") : NULL;
    reading = writing ? dlsym(module, "reader_calls") : NULL;
    return reading || error_set(error, "cannot load FFmpeg: %s", dlerror());
}

MovieWriter *movie_writer_open(const char *path, MovieFormat format, Error *error) {
    return load_module(error) ? writing->open(path, format, error) : NULL;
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
    if (writer)
        writing->free(writer);
}

MovieReader *movie_reader_open(const char *path, MovieStream stream, Error *error) {
    return load_module(error) ? reading->open(path, stream, error) : NULL;
}

bool movie_reader_next(MovieReader *reader, MoviePiece *piece) {
    return reading->next(reader, piece);
}

void movie_reader_free(MovieReader *reader) {
    if (reader)
        reading->free(reader);
}
