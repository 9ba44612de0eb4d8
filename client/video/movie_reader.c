/* A movie is read by a program of its own, because some of FFmpeg's libraries can never be
 * unloaded, and the menus' music would leave them in memory for the whole race. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/video/calls.h"
#include "common/base/bytes.h"
#include "common/base/memory.h"

struct MovieReader {
    pid_t decoder;
    FILE *output;
    Buffer data;
};

/* Returns 0, or the error number. */
static int spawn(MovieReader *reader, const char *const *arguments) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    int cause =
        posix_spawn(&reader->decoder, arguments[0], &actions, NULL, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (cause == 0)
        reader->output = fdopen(ends[0], "rb");
    else
        close(ends[0]);
    return cause;
}

MovieReader *movie_reader_open(const char *path, MovieStream stream, Error *error) {
    Path program = movie_helper_path("decoder");
    MovieReader *reader = memory_alloc(1, sizeof *reader);
    const char *arguments[] = {program.text, stream == MOVIE_SOUND ? "sound" : "pictures", path,
                               NULL};
    int cause = spawn(reader, arguments);
    if (cause != 0) {
        error_format(error, "cannot start %s: %s", program.text, strerror(cause));
        free(reader);
        return NULL;
    }
    if (fread(error, sizeof *error, 1, reader->output) != 1)
        error_format(error, "%s: the decoder failed", path);
    if (!error->text[0])
        return reader;
    movie_reader_free(reader);
    return NULL;
}

bool movie_reader_next(MovieReader *reader, MoviePiece *piece) {
    if (fread(piece, sizeof *piece, 1, reader->output) != 1)
        return false;
    size_t size = movie_piece_bytes(piece);
    reader->data.size = 0;
    piece->data = buffer_extend(&reader->data, size);
    return fread(reader->data.data, 1, size, reader->output) == size;
}

void movie_reader_free(MovieReader *reader) {
    if (!reader)
        return;
    kill(reader->decoder, SIGKILL);
    waitpid(reader->decoder, NULL, 0);
    fclose(reader->output);
    buffer_free(&reader->data);
    free(reader);
}
