#include "client/game/ghost.h"

enum { POSE_HZ = 30, LONGEST_LAP_MS = 30 * 60 * 1000 };

static Ghost *read_lap(Recording *recording, const TimedLap *lap, Error *error) {
    Trace *trace = trace_read(recording, lap, error);
    if (!trace)
        return NULL;
    Ghost *ghost = memory_alloc(1, sizeof *ghost);
    ghost->trace = trace;
    for (int i = 0; i <= lap->lap.time_ms * POSE_HZ / 1000 + 1; i++) {
        double tick = race_tick(lap->start_ms / 1000.0 + (double)i / POSE_HZ);
        car_view_from_frames(recording_window(recording, tick), lap->lap.car, tick,
                             ARRAY_PUSH(ghost->poses));
    }
    return ghost;
}

Ghost *ghost_read(Recording *recording, int car, int lap, Error *error) {
    LapTable table = {0};
    lap_table_update(&table, recording);
    const TimedLap *found = car >= 0 ? lap_table_find(&table, car, lap) : NULL;
    Ghost *ghost = NULL;
    if (!found)
        error_format(error, "the recording has no such lap");
    else if (found->lap.time_ms > LONGEST_LAP_MS)
        error_format(error, "a ghost's lap may take half an hour at most");
    else
        ghost = read_lap(recording, found, error);
    lap_table_free(&table);
    return ghost;
}

Ghost *ghost_load(const char *path, const char *driver, int lap, Error *error) {
    Recording *recording = recording_open(path, error);
    if (!recording)
        return NULL;
    Ghost *ghost =
        ghost_read(recording, race_setup_find(recording_setup(recording), driver), lap, error);
    if (!ghost)
        error_add_context(error, "%s", path);
    recording_free(recording);
    return ghost;
}

void ghost_free(Ghost *ghost) {
    if (!ghost)
        return;
    trace_free(ghost->trace);
    free(ghost->poses.items);
    free(ghost);
}

bool ghost_pose(const Ghost *ghost, double lap_time_s, CarView *pose) {
    double place = lap_time_s * POSE_HZ;
    if (place < 0 || place >= ghost->poses.count - 1)
        return false;
    const CarView *before = &ghost->poses.items[(int)place], *after = before + 1;
    float share = (float)(place - floor(place));
    *pose = *before;
    pose->position = vec3_lerp(before->position, after->position, share);
    pose->orientation = quat_lerp(before->orientation, after->orientation, share);
    return true;
}

float ghost_delta_s(const Ghost *ghost, float distance_m, double lap_time_s) {
    return (float)(lap_time_s - trace_at(ghost->trace, distance_m).time_ms / 1000);
}
