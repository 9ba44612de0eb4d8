#include "client/game/capture.h"

#include "common/base/clock.h"
#include "common/replay/json.h"

Capture capture_create(const Options *options) {
    return (Capture){options, .shown_s = NAN, .last_frame_s = clock_now_s(),
                     .smooth_frame_s = 0.02f};
}

void capture_free(Capture *capture) {
    free(capture->frames_s.items);
}

void capture_showing(Capture *capture, double time_s) {
    capture->shown_s = time_s;
    if (capture->started || time_s < capture->options->at_s - 1e-3)
        return;
    capture->started = true;
    capture->last_frame_s = NAN; /* the frame that follows loading is no part of a benchmark */
}

bool capture_is_shooting(const Capture *capture) {
    return capture->started && capture->options->screenshot[0];
}

static void time_frame(Capture *capture, const Renderer *renderer) {
    double now_s = clock_now_s(), frame_s = now_s - capture->last_frame_s;
    capture->last_frame_s = now_s;
    if (isnan(frame_s))
        return;
    capture->smooth_frame_s =
        lerpf(capture->smooth_frame_s, (float)frame_s, minf((float)frame_s * 3, 1));
    if (!capture->started || capture->options->benchmark_s == 0)
        return;
    RenderStatistics statistics = renderer_statistics(renderer);
    *ARRAY_PUSH(capture->frames_s) = frame_s;
    capture->total_s += frame_s;
    capture->triangles += statistics.triangles;
    capture->draw_calls += statistics.draw_calls;
    capture->done = capture->total_s >= capture->options->benchmark_s;
}

bool capture_end_frame(Capture *capture, Renderer *renderer, Error *error) {
    bool saved = true;
    if (capture_is_shooting(capture)) {
        Image image = {0};
        renderer_read(renderer, &image);
        saved = image_save(&image, capture->options->screenshot, error);
        image_free(&image);
        capture->done = true;
    }
    renderer_end(renderer);
    time_frame(capture, renderer);
    return saved;
}

static int compare_times(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static double hundredths(double value) {
    return round(value * 100) / 100;
}

static void print_benchmark(Capture *capture, const Renderer *renderer) {
    double *frames_s = capture->frames_s.items;
    int count = capture->frames_s.count;
    qsort(frames_s, (size_t)count, sizeof *frames_s, compare_times);
    json_print_line(
        stdout, json_pack("{sfsfsfsisiss}", "fps", hundredths(count / capture->total_s),
                          "frame_ms_p50", hundredths(1000 * frames_s[count / 2]), "frame_ms_p99",
                          hundredths(1000 * frames_s[(int)(count * 0.99)]), "triangles",
                          (int)(capture->triangles / count), "draw_calls",
                          (int)(capture->draw_calls / count), "renderer", renderer_name(renderer)));
}

bool capture_finish(Capture *capture, const Renderer *renderer, Error *error) {
    const Options *options = capture->options;
    if (capture->frames_s.count) {
        print_benchmark(capture, renderer);
    } else if (!capture->done && (options->screenshot[0] || options->benchmark_s > 0)) {
        if (isnan(capture->shown_s))
            return error_set(error, "no race was shown, so there is nothing to capture");
        return error_set(error, "the race ended at %.1f s, so there is nothing to capture",
                         capture->shown_s);
    }
    return true;
}

void capture_paint_frame_rate(const Capture *capture, Painter *painter, const Renderer *renderer) {
    RenderStatistics statistics = renderer_statistics(renderer);
    Rect area = painter_area(painter), line = rect_centred(rect_cut_top(&area, 19, 0), 350, 19);
    paint_slant(painter, line, COLOUR_SHADE);
    paint_textf(painter, line, (TextStyle){FACE_BOLD, 14, COLOUR_GOOD, ALIGN_CENTRE},
                "%.0f fps    %.1f ms    %d triangles    %d draw calls", 1 / capture->smooth_frame_s,
                capture->smooth_frame_s * 1000, statistics.triangles, statistics.draw_calls);
}
