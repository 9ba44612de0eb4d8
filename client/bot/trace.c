#include "client/bot/trace.h"

#include "common/base/text.h"

bool trace_open(Trace *trace, const char *path, Error *error) {
    *trace = (Trace){0};
    if (!file_draft_open(&trace->file, path, error))
        return false;
    fputs("time_s,driver,x_m,y_m,z_m\n", trace->file.stream);
    return true;
}

static Vec3 position_between(const Moment *before, const Moment *after, int car, double time_s) {
    Vec3 from = before->cars[car].position, to = after->cars[car].position;
    double span_s = after->time_s - before->time_s;
    bool was_reset = vec3_distance(from, to) > 1 + CAR_SPEED_MAX * span_s;
    return was_reset ? to : vec3_lerp(from, to, (float)((time_s - before->time_s) / span_s));
}

static void write_tick(Trace *trace, const RaceSetup *setup, const Moment *moment, double time_s) {
    Buffer *rows = &trace->rows;
    rows->size = 0;
    for (int car = 0; car < moment->car_count; car++) {
        Vec3 position = position_between(&trace->last, moment, car, time_s);
        buffer_printf(rows, "%.6f,", time_s);
        text_write_csv(rows, setup->entrants[car].name);
        buffer_printf(rows, ",%.3f,%.3f,%.3f\n", position.x, position.y, position.z);
    }
    fwrite(rows->data, 1, rows->size, trace->file.stream);
}

void trace_add(Trace *trace, int serial, const RaceSetup *setup, const Moment *moment) {
    if (serial == trace->serial) {
        /* A long leap is a stretch that was never shown. */
        double from = fmax(race_tick(trace->last.time_s), race_tick(moment->time_s) - TICK_HZ);
        for (int32_t tick = (int32_t)from; race_time_s(tick) <= moment->time_s; tick++)
            if (race_time_s(tick) > trace->last.time_s)
                write_tick(trace, setup, moment, race_time_s(tick));
    }
    trace->serial = serial;
    trace->last = *moment;
}

bool trace_close(Trace *trace, Error *error) {
    buffer_free(&trace->rows);
    if (trace->serial > 0)
        return file_draft_commit(&trace->file, error);
    file_draft_discard(&trace->file);
    return true;
}
