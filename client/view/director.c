#include "client/view/director.h"

#include <string.h>

#include "client/view/interest.h"
#include "common/base/random.h"

enum { BEAT_TICKS = TICK_HZ / 2 };

/* In beats. */
enum {
    SHORTEST_SHOT = 6,
    ONBOARD_SHOT = 11,
    TRACKSIDE_SHOT = 18,
    LONGEST_PARKED = 4,
    FRESH_CAR = 24, /* after which the others begin to seem more interesting */
};

#define LOYALTY 1.25f     /* how much better another car must be, when a shot has run its course */
#define INTERRUPTION 3.0f /* and by how much more, to cut one short */
#define BOREDOM_BEATS 24.0f /* over which a car that is no longer fresh loses half its interest */

static int most_interesting(const Interest *interests, int count) {
    int best = 0;
    for (int car = 1; car < count; car++)
        if (interests[car].parked != interests[best].parked
                ? interests[best].parked
                : interests[car].score > interests[best].score)
            best = car;
    return best;
}

/* Trackside cameras tell the story, with a shot from the car between them. Looking out of a car
 * is only worth while with another to look at. */
static CameraMode choose_camera(const Interest *interest, CameraMode before, int beat) {
    static const CameraMode chasing[] = {CAMERA_COCKPIT, CAMERA_BUMPER, CAMERA_CHASE,
                                         CAMERA_OVERHEAD};
    static const CameraMode alone[] = {CAMERA_CHASE, CAMERA_COCKPIT, CAMERA_CHASE, CAMERA_COCKPIT};
    if (before != CAMERA_TV || interest->eventful || interest->parked)
        return CAMERA_TV;
    Random random = {(uint64_t)beat};
    return (interest->chasing ? chasing : alone)[random_below(&random, COUNT_OF(chasing))];
}

static Cut next_cut(Director *director, const Interest *interests, int count) {
    int beat = director->planned, best = most_interesting(interests, count);
    Cut cut = director->beats[beat - 1];
    const Interest *shown = &interests[cut.car];
    director->beats_parked = shown->parked ? director->beats_parked + 1 : 0;
    if (director->beats_parked > LONGEST_PARKED && !interests[best].parked)
        return (Cut){best, CAMERA_TV};
    int age = beat - director->shot_began;
    if (age < SHORTEST_SHOT || beat > REEL_BEATS - SHORTEST_SHOT)
        return cut;

    bool due = age >= (cut.camera == CAMERA_TV ? TRACKSIDE_SHOT : ONBOARD_SHOT);
    int stale = shown->eventful ? 0 : maxi(beat - director->car_began - FRESH_CAR, 0);
    Interest rivals[LIMIT_CARS];
    memcpy(rivals, interests, (size_t)count * sizeof *rivals);
    rivals[cut.car].score *= LOYALTY / (1 + (float)stale / BOREDOM_BEATS);
    rivals[cut.car].score += due ? 0 : INTERRUPTION;
    best = most_interesting(rivals, count);
    if (shown->parked && shown->eventful)
        best = cut.car;
    if (best != cut.car || due || shown->eventful)
        cut = (Cut){
            best, choose_camera(&interests[best], cut.camera, director->reel * REEL_BEATS + beat)};
    return cut;
}

static void plan_beat(Director *director, Recording *recording, const Highlights *highlights) {
    int beat = director->planned;
    Moment moment;
    Interest interests[LIMIT_CARS];
    recording_moment(recording, race_time_s((director->reel * REEL_BEATS + beat) * BEAT_TICKS),
                     &moment);
    interest_rate(recording_setup(recording), &moment, highlights, interests);
    Cut cut = beat ? next_cut(director, interests, moment.car_count)
                   : (Cut){most_interesting(interests, moment.car_count), CAMERA_TV};
    Cut before = director->beats[maxi(beat - 1, 0)];
    if (beat && cut.car != before.car) {
        director->car_began = beat;
        director->beats_parked = 0;
    }
    if (cut.car != before.car || cut.camera != before.camera)
        director->shot_began = beat;
    director->beats[director->planned++] = cut;
}

Cut director_cut(Director *director, Recording *recording, const Highlights *highlights,
                 double time_s) {
    int tick = clampi((int)floor(race_tick(time_s) + 1e-6), 0, recording_last_tick(recording));
    int reel = tick / BEAT_TICKS / REEL_BEATS, beat = tick / BEAT_TICKS % REEL_BEATS;
    if (reel != director->reel)
        *director = (Director){reel};
    while (director->planned <= beat)
        plan_beat(director, recording, highlights);
    return director->beats[beat];
}
