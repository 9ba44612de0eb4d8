#include "client/game/jukebox.h"

#include <assert.h>
#include <dirent.h>
#include <stdlib.h>

#include "common/base/path.h"

static_assert((int)MOVIE_SOUND_HZ == (int)SOUND_HZ, "the stream plays decoded sound as it is");

static MovieReader *open_sound(const char *path) {
    Error unused; /* a music folder also holds covers and lists */
    return movie_reader_open(path, MOVIE_SOUND, &unused);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static MovieReader *open_next_music(Jukebox *jukebox) {
    Path folder = path_data("music");
    struct dirent **entries = NULL;
    int count = scandir(folder.text, &entries, is_visible, alphasort);
    MovieReader *reader = NULL;
    for (int i = 0; i < count && !reader; i++)
        reader = open_sound(
            path_join(folder.text, entries[jukebox->turn++ % (unsigned)count]->d_name).text);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return reader ? reader : open_sound(path_join(path_assets().text, "music/theme.ogg").text);
}

void jukebox_play_music(Jukebox *jukebox, Audio *audio) {
    if (jukebox->is_music)
        return;
    jukebox_stop(jukebox, audio);
    jukebox->is_music = true;
    jukebox->reader = audio ? open_next_music(jukebox) : NULL;
}

void jukebox_play_file(Jukebox *jukebox, Audio *audio, const char *path) {
    jukebox_stop(jukebox, audio);
    jukebox->reader = audio ? open_sound(path) : NULL;
}

void jukebox_stop(Jukebox *jukebox, Audio *audio) {
    movie_reader_free(jukebox->reader);
    *jukebox = (Jukebox){.turn = jukebox->turn};
    audio_stream_stop(audio);
}

void jukebox_update(Jukebox *jukebox, Audio *audio) {
    while (jukebox->reader && audio_stream_is_hungry(audio)) {
        MoviePiece piece;
        if (!movie_reader_next(jukebox->reader, &piece)) {
            movie_reader_free(jukebox->reader);
            jukebox->reader = jukebox->is_music ? open_next_music(jukebox) : NULL;
            return;
        }
        audio_stream_feed(audio, piece.data, piece.frames);
    }
}
