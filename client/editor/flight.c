/* The viewport's camera. It circles a pivot, which the mouse slides and the keys fly. */
#include "client/editor/tools.h"

#define TURN_PER_UNIT 0.006f
#define ZOOM_PER_NOTCH 0.18f
#define FOV_Y_DEG 50.0f
#define LEAST_FRAMED_M 6.0f
#define FOLLOWED_DISTANCE_M 9.0f
#define OVERVIEW_M 500.0f

static Orbit orbit_from(const Viewpoint *viewpoint) {
    Vec3 forward = viewpoint->forward;
    return (Orbit){atan2f(forward.y, forward.x), atan2f(-forward.z, vec2_length(vec3_xy(forward))),
                   FOLLOWED_DISTANCE_M,
                   .pivot = vec3_add_scaled(viewpoint->eye, forward, FOLLOWED_DISTANCE_M)};
}

static void look_at(Editor *editor, Vec3 centre, float radius_m) {
    editor->following = false;
    editor->orbit.pivot = centre;
    float narrowness = minf(editor->eye.area.width / editor->eye.area.height, 1);
    editor->orbit.distance_m = radius_m / (narrowness * tanf(FOV_Y_DEG * DEGREE / 2));
}

void flight_frame(Editor *editor) {
    const View *view = editor->preview.shown;
    const Appearance *place = editor_selected_place(editor);
    Course course = editor_course(editor);
    Bounds bounds = BOUNDS_EMPTY;
    if (editor->mark >= 0) {
        look_at(editor, course_position(&course, editor_mark_kind(editor), editor->mark), 50);
    } else if (place) {
        bounds = object_bounds(editor, place);
        look_at(editor, bounds_centre(bounds), maxf(1.5f * bounds_radius(bounds), LEAST_FRAMED_M));
    } else if (editor->tab == TAB_CAR) {
        const CarView *car = &view->moment.cars[view->followed];
        look_at(editor, vec3_add(car->position, (Vec3){0, 0, 0.6f}), 3.2f);
        editor->orbit.yaw = quat_to_euler(car->orientation).z + 140 * DEGREE;
        editor->orbit.pitch = 14 * DEGREE;
    } else {
        const Appearances *all = editor_appearances(editor);
        bool is_scenery = !course.spec && !editor->preview.race && all->count;
        for (int i = 0; i < (is_scenery ? all->count : course.track->sample_count); i++)
            bounds =
                bounds_add_point(bounds, is_scenery ? appearance_transform(&all->items[i]).origin
                                                    : course.track->samples[i].position);
        look_at(editor, bounds_centre(bounds), maxf(bounds_radius(bounds), 2 * LEAST_FRAMED_M));
        editor->orbit.yaw = 90 * DEGREE;
        editor->orbit.pitch = (is_scenery ? 25 : 58) * DEGREE;
    }
}

void editor_clear_the_air(const Editor *editor, Graphics *graphics) {
    if (editor->orbit.distance_m < OVERVIEW_M)
        return;
    graphics->fog = graphics->light_map = SWITCH_OFF;
    graphics->shadows = SHADOWS_OFF;
}

static Vec3 flight_by_keys(const Ui *ui) {
    const uint8_t *keys = SDL_GetKeyboardState(NULL);
    if (ui->disabled || ui->editor.id || SDL_GetModState() & KMOD_CTRL)
        return (Vec3){0};
    Vec3 way = {keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S],
                keys[SDL_SCANCODE_A] - keys[SDL_SCANCODE_D],
                keys[SDL_SCANCODE_E] - keys[SDL_SCANCODE_Q]};
    return vec3_scale(way, SDL_GetModState() & KMOD_SHIFT ? 4 : 1);
}

/* The ground under the pointer stays there, so the wheel leads straight to it. */
static void zoom_to(Editor *editor, Vec2 pointer, float notches) {
    Orbit *orbit = &editor->orbit;
    Vec3 eye = editor->eye.lens.eye, target = orbit->pivot, ground;
    if (editor->tab != TAB_CAR &&
        eye_hit_ground(&editor->eye, pointer, editor_track(editor), &ground))
        target = ground;
    orbit->distance_m = maxf(vec3_dot(vec3_sub(target, eye), editor->eye.lens.forward), 1);
    Vec3 ahead = vec3_add_scaled(eye, editor->eye.lens.forward, orbit->distance_m);
    float before_m = orbit->distance_m;
    orbit_move(orbit, (Vec2){0}, expf(-ZOOM_PER_NOTCH * notches), (Vec3){0});
    orbit->pivot = vec3_lerp(target, ahead, orbit->distance_m / before_m);
}

static void slide(Editor *editor, Vec2 motion) {
    Orbit *orbit = &editor->orbit;
    float unit_m = eye_unit_m(&editor->eye, orbit->pivot);
    Vec2 ahead = vec2_from_angle(orbit->yaw);
    Vec2 way = vec2_add_scaled(vec2_scale(vec2_left(ahead), motion.x), ahead,
                               motion.y / maxf(fabsf(sinf(orbit->pitch)), 0.35f));
    orbit->pivot = vec3_add_scaled(orbit->pivot, vec3_from_xy(way, 0), unit_m);
}

/* Returns whether the user has moved it. */
static bool steer(Editor *editor, Ui *ui, bool pointed_at, float frame_s) {
    UiMouse mouse = pointed_at ? ui->mouse : (UiMouse){0};
    bool slides = (mouse.held & ~mouse.pressed & SDL_BUTTON_MMASK) || editor->drag.moved;
    bool turns = mouse.held & ~mouse.pressed & SDL_BUTTON_RMASK;
    Vec3 flight = flight_by_keys(ui);
    if (mouse.wheel != 0)
        zoom_to(editor, mouse.position, mouse.wheel);
    if (slides)
        slide(editor, ui->mouse.motion);
    if (turns || vec3_length(flight) > 0)
        orbit_move(&editor->orbit,
                   vec2_scale((Vec2){-mouse.motion.x, mouse.motion.y}, turns ? TURN_PER_UNIT : 0),
                   1, vec3_scale(flight, maxf(editor->orbit.distance_m, 12) * minf(frame_s, 0.2f)));
    return mouse.wheel != 0 || slides || turns || vec3_length(flight) > 0;
}

void flight_control(Editor *editor, Ui *ui, Rect area, bool pointed_at, float frame_s) {
    View *view = editor->preview.shown;
    Viewpoint *viewpoint = &view->viewpoint;
    editor->following &= view == editor->preview.race;
    if (editor->following)
        editor->orbit = orbit_from(viewpoint);
    bool has_eye = editor->eye.area.height > 0;
    editor->eye.area = area;
    if (editor->unframed)
        flight_frame(editor);
    bool holds_handle = editor->drag.active && editor->drag.index >= 0;
    if (holds_handle || (has_eye && steer(editor, ui, pointed_at, frame_s)))
        editor->following = false;
    editor->unframed = false;
    if (!editor->following) {
        *viewpoint = orbit_viewpoint(&editor->orbit);
        viewpoint->fov_y_deg = FOV_Y_DEG;
        viewpoint->focus = editor->orbit.pivot;
        viewpoint->near_m = clampf(editor->orbit.distance_m / 100, 0.1f, 10);
    }
    if (viewpoint->fov_y_deg == 0)
        viewpoint->fov_y_deg = editor->graphics->fov_y_deg;
    viewpoint->area = painter_to_pixels(ui->painter, area);
    editor->eye = eye_create(viewpoint, area);
}
