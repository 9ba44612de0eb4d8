/* Feeds music or a video's sound to the audio stream. */
#pragma once

#include "client/audio/audio.h"
#include "client/video/movie.h"

/* All zero is silent. */
typedef struct {
    MovieReader *reader;
    bool is_music; /* one piece of music follows another */
    unsigned turn;
} Jukebox;

/* Plays the files in the user's music folder in turn, or the theme if none of them will play. */
void jukebox_play_music(Jukebox *jukebox, Audio *audio);
/* Plays one file's sound. */
void jukebox_play_file(Jukebox *jukebox, Audio *audio, const char *path);
void jukebox_stop(Jukebox *jukebox, Audio *audio);

/* Call it every frame. */
void jukebox_update(Jukebox *jukebox, Audio *audio);
