#include "client/game/film.h"

#include <stdio.h>
#include <unistd.h>

#define SHUTTER 0.5 /* the part of a frame's time for which it is open */

static const Property video_properties[] = {
    {"FrameRate", PROPERTY_INT, offsetof(VideoSettings, frames_per_s), "60", "Frames in a second",
     .min = 10, .max = 240},
    {"BlurSamples", PROPERTY_INT, offsetof(VideoSettings, blur_samples), "4",
     "Instants that are blended into each frame of a replay, unless Graphics.MotionBlur is off",
     .min = 1, .max = 64},
    {"Compression", PROPERTY_INT, offsetof(VideoSettings, compression), "21",
     "Each 6 more halves the file, and costs detail", .min = 8, .max = 45},
};

const EntityType video_type = {"Video", "What --video writes",
                               ENTITY_TABLE(VideoSettings, video_properties), .single = true};

struct Film {
    const Options *options;
    VideoSettings settings;
    int width, height;
    MovieWriter *writer;
    Speakers speakers;
    Image picture;
    double clock_s; /* when the frame in hand is shown, from the first */
    int64_t frames; /* written */
};

Film *film_open(const Options *options, VideoSettings settings, int width, int height,
                Error *error) {
    MovieWriter *writer = movie_writer_open(
        options->video, (MovieFormat){width, height, settings.frames_per_s, settings.compression},
        error);
    if (!writer)
        return NULL;
    Film *film = memory_alloc(1, sizeof *film);
    *film = (Film){options, settings, width, height, writer, {audio_open_capture()}};
    return film;
}

bool film_close(Film *film, bool keep, Error *error) {
    if (!film)
        return true;
    bool ok = !keep ||
              (film->frames ? movie_writer_finish(film->writer, error)
                            : error_set(error, "no race was shown, so there is nothing to film"));
    if (ok && keep)
        fprintf(stderr, "Wrote %.1f s of video to %s\n",
                (double)film->frames / film->settings.frames_per_s, film->options->video);
    movie_writer_free(film->writer);
    speakers_close(&film->speakers);
    image_free(&film->picture);
    free(film);
    return ok;
}

float film_frame_s(const Film *film) {
    return film && film->options->verb == VERB_REPLAY ? 1.0f / film->settings.frames_per_s : 0;
}

void film_prepare(const Film *film, FrameOptions *frame) {
    frame->capture = true;
    frame->width = film->width;
    frame->height = film->height;
    frame->settled = film->frames == 0;
}

int film_expose(const Film *film, View *view, const Graphics *graphics) {
    if (film_frame_s(film) == 0 || graphics->motion_blur == SWITCH_OFF)
        return 0;
    int samples = film->settings.blur_samples;
    double time_s = view->moment.time_s, step_s = SHUTTER * film_frame_s(film) / samples;
    for (int sample = 0; sample + 1 < samples; sample++) {
        recording_moment(view->recording, time_s - (samples - 1 - sample) * step_s, &view->moment);
        view_stage(view, renderer_graphics(view->renderer));
        view->viewpoint.sample = sample;
        view->viewpoint.samples = samples;
        view_draw(view);
    }
    recording_moment(view->recording, time_s, &view->moment);
    return samples - 1;
}

void film_listen(Film *film, const View *view, Volumes volumes, float frame_s) {
    volumes.master = 1; /* that is for the player's own speakers */
    audio_set_volumes(film->speakers.audio, volumes);
    speakers_play_view(&film->speakers, view, frame_s);
    film->clock_s += film->frames ? frame_s : 0;
}

static bool write_frame(Film *film, Error *error) {
    int16_t sound[2 * SOUND_HZ / 10];
    int64_t rate = film->settings.frames_per_s;
    int count = (int)((film->frames + 1) * SOUND_HZ / rate - film->frames * SOUND_HZ / rate);
    audio_capture(film->speakers.audio, sound, count);
    if (++film->frames % rate == 0 && isatty(STDERR_FILENO))
        fprintf(stderr, "Filmed %d s\r", (int)(film->frames / rate));
    return movie_writer_picture(film->writer, film->picture.pixels, error) &&
           movie_writer_sound(film->writer, sound, count, error);
}

bool film_take(Film *film, Renderer *renderer, Error *error) {
    renderer_read(renderer, &film->picture);
    while ((double)film->frames <= round(film->clock_s * film->settings.frames_per_s) &&
           !film_is_full(film))
        if (!write_frame(film, error))
            return false;
    return true;
}

void film_drop_view(Film *film) {
    if (film)
        speakers_drop_view(&film->speakers);
}

bool film_is_full(const Film *film) {
    return film->options->seconds > 0 &&
           (double)film->frames >=
               fmax(1, round((double)film->options->seconds * film->settings.frames_per_s));
}
