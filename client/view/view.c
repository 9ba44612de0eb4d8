#include "client/view/view.h"

#include "client/view/braking_line.h"

#define LONGEST_STEP_S 1.0 /* anything longer is a jump */
#define GHOST_TRANSPARENCY 0.55f
#define COCKPIT_SIGHT_M 3.0f

static void place_on_grid(const RaceSetup *setup, Moment *moment) {
    Race *race = race_create(setup);
    Frame *frame = memory_alloc(1, sizeof *frame);
    frame_capture(race, frame);
    moment_from_frames((FrameWindow){(const Frame *[]){frame}, 1}, 0, moment);
    free(frame);
    race_free(race);
}

View *view_create(Renderer *renderer, const RaceSetup *setup, Recording *recording,
                  const char *folder, Error *error) {
    Scenery *world =
        world_create(renderer, setup->track,
                     &(WorldConditions){setup->time_of_day, setup->weather, folder}, error);
    if (!world)
        return NULL;
    View *view = memory_alloc(1, sizeof *view);
    view->setup = setup;
    view->recording = recording;
    view->renderer = renderer;
    view->staged_car = -1;
    view->timing = timing_create(setup);
    view->map = map_of_track(setup->track);
    view->world = world;
    view->traces = traces_create(setup);
    for (int car = 0; car < setup->car_count; car++)
        view->bodies[car] =
            car_body_create(renderer, race_setup_model(setup, car), &setup->entrants[car], folder);
    place_on_grid(setup, &view->moment);
    return view;
}

void view_free(View *view) {
    if (!view)
        return;
    racing_line_free(view->line);
    traces_free(view->traces);
    world_free(view->world);
    timing_free(&view->timing);
    free(view);
}

static bool is_cut(const View *view) {
    const CarView *car = &view->moment.cars[view->followed];
    double elapsed_s = fabs(view->moment.time_s - view->staged_s);
    float could_go_m = 3 + 1.5f * (vec3_length(car->velocity) + 10) * (float)elapsed_s;
    return view->followed != view->staged_car || view->rig.mode != view->staged_camera ||
           elapsed_s > LONGEST_STEP_S ||
           vec3_distance(car->position, view->staged_position) > could_go_m;
}

float view_elapsed_s(const View *view) {
    return is_cut(view) ? 0 : (float)fabs(view->moment.time_s - view->staged_s);
}

static Subject subject_of(const View *view, float fov_y_deg) {
    const CarBody *body = &view->bodies[view->followed];
    return (Subject){view->setup->track, body->car, &view->moment.cars[view->followed], body->eyes,
                     fov_y_deg};
}

/* A car that others pass through fades out as it nears the camera, which it would swallow. */
static float ghost_transparency(const View *view, const CarView *car) {
    return lerpf(1, GHOST_TRANSPARENCY,
                 smoothstepf(2.5f, 7, vec3_distance(car->position, view->viewpoint.eye)));
}

/* It has the colour of its dot on the map, and thins where it would veil the followed car. */
static void stage_ghost(const View *view, Stage *stage) {
    CarBody body = view->bodies[view->followed];
    body.livery.paint = colour_to_vector(COLOUR_BEST);
    body.livery.accent = colour_to_vector(COLOUR_TEXT);
    float apart_m =
        vec3_distance(view->ghost->position, view->moment.cars[view->followed].position);
    float transparency =
        maxf(ghost_transparency(view, view->ghost), 0.88f * smoothstepf(12, 1, apart_m));
    car_body_draw(&body, stage, view->ghost, (CarShowing){.transparency = transparency});
}

static void stage_cars(View *view, Stage *stage) {
    const RaceSetup *setup = view->setup;
    bool dark = setup->time_of_day != TIME_DAY || setup->weather == WEATHER_WET;
    for (int car = 0; car < view->moment.car_count; car++) {
        const CarView *seen = &view->moment.cars[car];
        CarShowing showing = {dark, car == view->followed,
                              vec3_distance(seen->position, view->viewpoint.eye) < COCKPIT_SIGHT_M};
        if (showing.followed)
            showing.hidden = view->rig.mode == CAMERA_BUMPER && view->rig.sweep <= 0;
        else if (seen->status & STATUS_GHOST)
            showing.transparency = ghost_transparency(view, seen);
        car_body_draw(&view->bodies[car], stage, seen, showing);
    }
    if (view->ghost)
        stage_ghost(view, stage);
}

static void stage_guides(View *view, Stage *stage, const Graphics *graphics) {
    const CarView *car = &view->moment.cars[view->followed];
    if (view->braking_line) {
        if (!view->line)
            view->line = racing_line_create(view->setup, view->bodies[view->followed].car);
        braking_line_draw(stage, view->line, car);
    }
    if (!graphics->collision_shapes)
        return;
    world_draw_shapes(view->world, view->viewpoint.eye);
    for (int i = 0; i < view->moment.car_count; i++) {
        Transform box = car_box_transform(view->bodies[i].car, &view->moment.cars[i]);
        stage_draw_outline(stage, SHAPE_BOX, &box, colour_to_rgba(COLOUR_ACCENT));
    }
}

void view_stage(View *view, const Graphics *graphics) {
    const Moment *moment = &view->moment;
    bool cut = is_cut(view);
    float elapsed_s = (float)(moment->time_s - view->staged_s);
    Subject subject = subject_of(view, graphics->fov_y_deg);
    view->viewpoint = rig_follow(&view->rig, &subject, cut ? INFINITY : fabsf(elapsed_s));
    view->viewpoint.area = view->area;
    view->mirror = (Rect){0};
    view->staged_s = moment->time_s;
    view->staged_car = view->followed;
    view->staged_camera = view->rig.mode;
    view->staged_position = subject.car->position;
    for (int car = 0; car < moment->car_count && !cut; car++)
        car_body_roll(&view->bodies[car], &moment->cars[car], elapsed_s);

    Stage *stage = world_stage(view->world);
    world_draw(view->world, moment->time_s);
    stage_cars(view, stage);
    stage_guides(view, stage, graphics);
    if (view->recording) {
        bool flown = view->rig.mode == CAMERA_FREE && view->rig.orbit.flown;
        timing_update(&view->timing, view->recording);
        traces_draw(view->traces, stage, view->recording, moment,
                    flown ? view->viewpoint.eye : subject.car->position, graphics);
    }
}

void view_draw(View *view) {
    Stage *stage = world_stage(view->world);
    if (view->recording && !view->warm) /* so that no shader stalls the race */
        stage_warm(stage);
    view->warm = true;
    renderer_draw(view->renderer, stage, &view->viewpoint);
    if (view->mirror.width > 0) {
        Subject subject = subject_of(view, 0);
        Viewpoint mirror = rig_mirror(&subject);
        mirror.area = view->mirror;
        renderer_draw(view->renderer, stage, &mirror);
    }
}

void view_follow_place(View *view, int places_behind) {
    const Moment *moment = &view->moment;
    int count = moment->car_count;
    int place =
        (moment->cars[view->followed].place - 1 + places_behind % count + count) % count + 1;
    for (int car = 0; car < count; car++)
        if (moment->cars[car].place == place)
            view->followed = car;
}
