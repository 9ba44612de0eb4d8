#include "client/telemetry/sample.h"

bool frame_spot_find(Recording *recording, int32_t tick, FrameSpot *spot) {
    const Frame *next = recording_next_frame(recording, tick);
    if (!next)
        return false;
    tick = next->tick;
    spot->window = recording_window(recording, tick);
    for (spot->anchor = 0; spot->anchor < spot->window.count; spot->anchor++) {
        spot->frame = spot->window.frames[spot->anchor];
        if (spot->frame->tick == tick)
            return true;
    }
    return false;
}

/* The progress channel is coarse, but says which stretch of road the position is on, and which side
 * of the line. */
static float lap_distance_m(const Frame *frame, const Track *track, int car) {
    float rough_m = frame_value(frame, car, CHANNEL_PROGRESS) -
                    frame_value(frame, car, CHANNEL_LAP) * track->length_m;
    float wrapped_m = track_wrap(track, rough_m);
    int hint = clampi((int)(wrapped_m / track->spacing_m), 0, track->sample_count - 1);
    TrackPlace place = track_locate(track, frame_position(frame, car), hint);
    return place.distance_m +
           track->length_m * roundf((rough_m - place.distance_m) / track->length_m);
}

static Motion fit_around(const FrameSpot *spot, int car, int reach) {
    int first = maxi(spot->anchor - reach, 0);
    int end = mini(spot->anchor + reach + 1, spot->window.count);
    return motion_from_frames((FrameWindow){spot->window.frames + first, end - first},
                              spot->anchor - first, car, spot->frame->tick);
}

Sample sample_take(const FrameSpot *spot, const Track *track, int car) {
    /* Frames either side. Fewer let the rounding of positions through, and more blur the moment
     * when a pedal is pressed; each of these gives the least error against the simulation. */
    enum { SPEED_REACH = 3, ACCELERATION_REACH = 5 };
    const Frame *frame = spot->frame;
    Vec3 felt = quat_apply(quat_inverse(frame_orientation(frame, car)),
                           fit_around(spot, car, ACCELERATION_REACH).acceleration);
    return (Sample){
        .lap = frame->cars[car].values[CHANNEL_LAP] + 1,
        .distance_m = lap_distance_m(frame, track, car),
        .speed_mps = vec3_length(fit_around(spot, car, SPEED_REACH).velocity),
        .accel_long_g = felt.x / GRAVITY,
        .accel_lat_g = felt.y / GRAVITY,
    };
}
