#include "client/game/showroom.h"

#define SETTLE_S 0.35
#define STAND_M 150.0f   /* along the lap */
#define CIRCLE_RATE 0.3f /* rad/s */
enum { PLAYER_NUMBER = 1 };

struct Showroom {
    Renderer *renderer;
    RaceSetup setup; /* of the view */
    View *view;
    Track *track; /* the one chosen: the set-up's, or one that is waiting to take its place */
    Path track_name, car_name;
    Weather weather;
    TimeOfDay time;
    double rebuild_s; /* when the scenery is to be rebuilt; 0 if it is up to date */
    double now_s;
    bool circling;
    float angle, closeness;
};

Showroom *showroom_create(Renderer *renderer) {
    Showroom *showroom = memory_alloc(1, sizeof *showroom);
    showroom->renderer = renderer;
    showroom->setup = (RaceSetup){.model_count = 1,
                                  .car_count = 1,
                                  .laps = 1,
                                  .entrants = {{"Player", .number = PLAYER_NUMBER}}};
    showroom->angle = 0.6f;
    return showroom;
}

static void choose_track(Showroom *showroom, Track *track) {
    if (showroom->track != showroom->setup.track)
        track_free(showroom->track);
    showroom->track = track;
}

void showroom_free(Showroom *showroom) {
    if (!showroom)
        return;
    view_free(showroom->view);
    choose_track(showroom, NULL);
    race_setup_free(&showroom->setup);
    free(showroom);
}

static bool renew(Path *name, const char *wanted) {
    bool differs = strcmp(name->text, wanted) != 0;
    if (differs)
        *name = path_format("%s", wanted);
    return differs;
}

static bool follow_car(Showroom *showroom, const Player *player, Error *error) {
    RaceSetup *setup = &showroom->setup;
    setup->entrants[0].colour = colour_from_vector(player->colour) >> 8;
    if (renew(&showroom->car_name, player->car)) {
        CarModel *model = car_model_load(player->car, error);
        if (!model)
            return false;
        car_model_free(setup->models[0]);
        setup->models[0] = model;
    }
    if (showroom->view)
        showroom->view->bodies[0] =
            car_body_create(showroom->renderer, setup->models[0], &setup->entrants[0], NULL);
    return true;
}

static bool follow_race(Showroom *showroom, const RaceOptions *race, Error *error) {
    bool changed = race->weather != showroom->weather || race->time != showroom->time;
    showroom->weather = race->weather;
    showroom->time = race->time;
    if (race->tracks.count && renew(&showroom->track_name, race->tracks.items[0])) {
        choose_track(showroom, track_load(race->tracks.items[0], error));
        if (!showroom->track)
            return false;
        changed = true;
    }
    if (changed)
        showroom->rebuild_s = showroom->now_s + (showroom->view ? SETTLE_S : 0);
    return true;
}

static bool rebuild(Showroom *showroom, Error *error) {
    RaceSetup *setup = &showroom->setup;
    showroom->rebuild_s = 0;
    view_free(showroom->view);
    if (setup->track != showroom->track)
        track_free(setup->track);
    setup->track = showroom->track;
    setup->weather = showroom->weather;
    setup->time_of_day = showroom->time;
    showroom->view = view_create(showroom->renderer, setup, NULL, NULL, error);
    if (!showroom->view)
        return false;
    /* In the middle of the road, so that the camera can go right round it; past the pits, and
     * facing back, so that the view beyond it is the one from the start. */
    RoadSample road = track_section(setup->track, STAND_M);
    CarState stood = car_place(setup->models[0], setup->track, road.position,
                               atan2f(-road.direction.y, -road.direction.x) - 0.25f,
                               (int)(track_wrap(setup->track, STAND_M) / setup->track->spacing_m));
    CarView *car = &showroom->view->moment.cars[0];
    car->position = stood.position;
    car->orientation = stood.orientation;
    car->wheel_angle = -0.35f;
    return true;
}

bool showroom_update(Showroom *showroom, const Settings *settings, double now_s, Error *error) {
    float elapsed_s = (float)fmin(now_s - showroom->now_s, 0.25);
    showroom->now_s = now_s;
    float eased = 1 - expf(-3 * elapsed_s), sway = 0.62f + 0.2f * (float)sin(now_s * 0.22);
    showroom->closeness = lerpf(showroom->closeness, showroom->circling, eased);
    showroom->angle = wrap_angle(
        showroom->angle + (showroom->circling ? CIRCLE_RATE * elapsed_s
                                              : wrap_angle(sway - showroom->angle) * eased / 2));
    showroom->circling = false;
    if (!follow_car(showroom, settings->player, error) ||
        !follow_race(showroom, &settings->menus->race, error))
        return false;
    bool due = showroom->rebuild_s > 0 && now_s >= showroom->rebuild_s;
    if (due && showroom->track && showroom->setup.models[0] && !rebuild(showroom, error))
        return false;
    if (showroom->view)
        showroom->view->moment.time_s = 10 + fmod(now_s, 3600);
    return true;
}

void showroom_circle(Showroom *showroom, float turn) {
    showroom->circling = true;
    showroom->angle += turn;
}

View *showroom_view(const Showroom *showroom) {
    return showroom->view;
}

const Track *showroom_track(const Showroom *showroom) {
    return showroom->track;
}

const CarModel *showroom_car(const Showroom *showroom) {
    return showroom->setup.models[0];
}

const char *showroom_car_name(const Showroom *showroom) {
    return showroom->car_name.text;
}

/* The car stands in the middle of what a page's column leaves free. */
void showroom_aim(Showroom *showroom) {
    enum { COLUMN = 540, FOV_Y_DEG = 36 };
    if (!showroom->view)
        return;
    const CarView *car = &showroom->view->moment.cars[0];
    Rect area = renderer_area(showroom->renderer);
    float width = maxf(720 * area.width / area.height, 960),
          height = width * area.height / area.width;
    float units_per_radian = height / 2 / tanf(FOV_Y_DEG * DEGREE / 2);
    float free_width = minf(width, 1280) - COLUMN;
    float distance_m = lerpf(6.4f, 5.9f, showroom->closeness) * units_per_radian / free_width;
    float lens = minf(9.5f / distance_m, 1); /* a narrow window needs a wider one */

    Vec3 out = quat_apply(car->orientation, vec3_from_xy(vec2_from_angle(showroom->angle), 0));
    Vec3 eye = vec3_add_scaled(car->position, out, distance_m * lens);
    Vec3 target = vec3_add_scaled(car->position, vec3_cross(out, (Vec3){0, 0, 1}),
                                  distance_m * COLUMN / 2 / units_per_radian);
    eye.z += lerpf(1.25f, 2, showroom->closeness);
    target.z += 0.85f;
    Viewpoint *viewpoint = &showroom->view->viewpoint;
    viewpoint->eye = eye;
    viewpoint->forward = vec3_normalize(vec3_sub(target, eye));
    viewpoint->fov_y_deg = 2 * atanf(tanf(FOV_Y_DEG * DEGREE / 2) / lens) / DEGREE;
}
