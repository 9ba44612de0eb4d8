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

static bool is_unbroken(const FrameSpot *spot, int car) {
    int first = spot->anchor - MOMENT_REACH, last = spot->anchor + MOMENT_REACH;
    const Frame *const *frames = spot->window.frames;
    return first >= 0 && last < spot->window.count &&
           frames[last]->tick - frames[first]->tick == last - first &&
           !frame_car_jumped(frames[first], frames[last], car);
}

/* Where the centre of mass is, so many ticks on, from where the car's origin is at the spot. */
static Vec3 centre_at(FrameSpot *spot, int ticks, int car, const CarModel *model) {
    const Frame *frame = spot->window.frames[spot->anchor + ticks];
    const int32_t *from = &spot->frame->cars[car].values[CHANNEL_X];
    const int32_t *to = &frame->cars[car].values[CHANNEL_X];
    Vec3 counts = {(float)(to[0] - from[0]), (float)(to[1] - from[1]), (float)(to[2] - from[2])};
    CentreOffset *centre = &spot->centres[car][(uint32_t)frame->tick % SPOT_MEMORY_TICKS];
    if (!centre->known || centre->tick != frame->tick)
        *centre = (CentreOffset){true, frame->tick,
                                 quat_apply(frame_orientation(frame, car), model->centre_of_mass)};
    return vec3_add_scaled(centre->offset, counts, channels[CHANNEL_X].resolution);
}

/* Follows the centre of mass, because the origin swings beneath it when a pedal is stamped on. The
 * tables give the first and second derivatives of the least-squares cubic through the ticks t = -6
 * to 6, weighted by (6.5^2 - t^2)^2: a plain quadratic either blurs such a stamp or, over fewer
 * frames, lets the rounding of positions through. They are taken at t = -1/8, since the
 * simulation's velocity is that of the quarter-tick step which has just ended. */
static Motion fit_centre(FrameSpot *spot, int car, const CarModel *model) {
    static const float slopes[2 * MOMENT_REACH + 1] = {
        0.0095208f, 0.0192433f, -0.0264264f, -0.0892242f, -0.1137748f, -0.0764091f, 0.0044630f,
        0.0835087f, 0.1162453f, 0.0865141f,  0.0207436f,  -0.0239146f, -0.0104898f};
    static const float bends[2 * MOMENT_REACH + 1] = {
        0.0045764f,  0.0208964f,  0.0234392f, 0.0085218f, -0.0139252f, -0.0314471f, -0.0357041f,
        -0.0253502f, -0.0058383f, 0.0131586f, 0.0220226f, 0.0164744f,  0.0031756f};
    Vec3 slope = {0}, bend = {0};
    for (int i = 0; i < COUNT_OF(slopes); i++) {
        Vec3 centre = centre_at(spot, i - MOMENT_REACH, car, model);
        slope = vec3_add_scaled(slope, centre, slopes[i]);
        bend = vec3_add_scaled(bend, centre, bends[i]);
    }
    return (Motion){vec3_scale(slope, TICK_HZ), vec3_scale(bend, TICK_HZ * TICK_HZ)};
}

Sample sample_take(FrameSpot *spot, const RaceSetup *setup, int car) {
    const Frame *frame = spot->frame;
    Motion motion = is_unbroken(spot, car)
                        ? fit_centre(spot, car, race_setup_model(setup, car))
                        : motion_from_frames(spot->window, spot->anchor, car, frame->tick);
    Vec3 felt = quat_apply(quat_inverse(frame_orientation(frame, car)), motion.acceleration);
    return (Sample){
        .lap = frame->cars[car].values[CHANNEL_LAP] + 1,
        .distance_m = lap_distance_m(frame, setup->track, car),
        .speed_mps = vec3_length(motion.velocity),
        .accel_long_g = felt.x / GRAVITY,
        .accel_lat_g = felt.y / GRAVITY,
    };
}
