/* --video: the frames that the game draws, and their sound, as a movie. A replay is filmed frame by
 * frame, however long each takes; a live race repeats or drops frames to keep to the clock. */
#pragma once

#include "client/game/options.h"
#include "client/game/speakers.h"

typedef struct {
    int frames_per_s, blur_samples, compression;
} VideoSettings;

extern const EntityType video_type;

typedef struct Film Film;

/* NULL on failure. The options must outlive it. */
Film *film_open(const Options *options, VideoSettings settings, int width, int height,
                Error *error);
/* Completes the file if `keep` is set, and frees the film. NULL is allowed here and in
 * film_frame_s and film_drop_view. */
bool film_close(Film *film, bool keep, Error *error);

/* The time from one frame to the next while a replay is filmed; otherwise 0. */
float film_frame_s(const Film *film);

/* Has the next frame drawn so that it can be filmed. */
void film_prepare(const Film *film, FrameOptions *frame);

/* Draws a replay's view at the earlier instants for which the shutter is open, before it is staged
 * for its own moment. Returns how many; the view's own drawing is one more sample. */
int film_expose(const Film *film, View *view, const Graphics *graphics);

/* Takes the staged view's sound, and then the finished frame. */
void film_listen(Film *film, const View *view, Volumes volumes, float frame_s);
bool film_take(Film *film, Renderer *renderer, Error *error);
/* Call it before that view is freed. */
void film_drop_view(Film *film);

/* Whether it is as long as was asked for. */
bool film_is_full(const Film *film);
