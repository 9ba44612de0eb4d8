/* FFmpeg brings in over a hundred libraries, which cost a process 27 MiB and slow its start. So the
 * code that writes with it is a module, loaded when a movie is first made. */
#include <dlfcn.h>
#include <stddef.h>

#include "client/video/calls.h"

static const WriterCalls *writing;

static bool load_module(Error *error) {
    void *module = dlopen(movie_helper_path("ffmpeg.so").text, RTLD_NOW);
    writing = module ? dlsym(module, "writer_calls") : NULL;
    return writing || error_set(error, "cannot load FFmpeg: %s", dlerror());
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
