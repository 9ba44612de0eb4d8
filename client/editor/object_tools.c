/* Choosing, moving, turning and scaling placed entities. */
#include "client/editor/tools.h"

#define BADGE_RADIUS 8.0f
#define UNITS_TO_DOUBLE 90.0f /* of a drag that scales evenly */
#define TURN_STEP (15 * DEGREE)

enum { MOST_BADGES = 300, MOST_OUTLINES = 200 };

Colour type_colour(const Scene *scene, const EntityType *type) {
    static const Colour colours[] = {0xc77dffff, 0xffcf1fff, 0x3ddc84ff, 0xff7a6bff,
                                     0x8fd3ffff, 0xd9b38cff, 0xff8fc7ff, 0xc9d2e3ff,
                                     0xfff08aff, 0x5fd6d0ff, 0xffa24dff};
    return colours[tree_type_index(scene, type) % COUNT_OF(colours)];
}

static Transform world_transform(const Editor *editor, const Appearance *place) {
    Transform world = appearance_transform(place);
    if (place->entity->type == &landmark_type) {
        const Track *track = editor_track(editor);
        world.origin = ground_below(track, world.origin);
        if (track->has_water)
            world.origin.z = maxf(world.origin.z, track->water_level_m);
    }
    return world;
}

/* In its own axes. False for something that has no body to be seen. */
static bool own_bounds(const Editor *editor, const Entity *entity, Bounds *bounds) {
    const Solid *solid = entity->type == &solid_type ? entity->values : NULL;
    const Landmark *landmark = entity->type == &landmark_type ? entity->values : NULL;
    Path name = landmark ? path_format("models/%s.glb", prop_names[landmark->kind])
                         : path_format("%s", solid ? solid->model : "");
    const Model *model = name.text[0] ? renderer_model(editor->renderer, name.text, NULL) : NULL;
    if (model) {
        *bounds = model->bounds;
    } else if (solid) {
        Vec3 size = solid->size;
        if (solid->shape == SHAPE_SPHERE)
            size.y = size.z = size.x;
        *bounds = (Bounds){vec3_add_scaled(solid->centre, size, -0.5f),
                           vec3_add_scaled(solid->centre, size, 0.5f)};
    }
    return model || solid;
}

/* How many appearances in a row are this one and, for a group, what it holds. */
static int family_size(Editor *editor, const Appearance *place) {
    if (place->entity->type != &group_type)
        return 1;
    const TextList *members = &((const Group *)place->entity->values)->members;
    int size = 1;
    for (int i = 0; i < members->count; i++)
        if (pose_freedom(scene_find(editor_scene(editor), members->items[i])->type).moves)
            size += family_size(editor, place + size);
    return size;
}

Bounds object_bounds(Editor *editor, const Appearance *place) {
    Bounds whole = BOUNDS_EMPTY, own;
    for (int i = mini(family_size(editor, place), MOST_OUTLINES) - 1; i >= 0; i--) {
        Transform world = world_transform(editor, place + i);
        if (own_bounds(editor, place[i].entity, &own))
            whole = bounds_union(whole, bounds_transform(own, &world));
        else if (place[i].entity->type != &group_type || whole.low.x > whole.high.x)
            whole = bounds_add_point(whole, world.origin);
    }
    return whole;
}

void object_move_to(const Appearance *place, Vec3 point) {
    Transform inverse = transform_inverse(&place->parent);
    Placement pose = pose_get(place->entity);
    pose.position = transform_apply(&inverse, point);
    pose_set(place->entity, pose);
}

void object_ground(Editor *editor) {
    document_touch(editor_document(editor));
    const Appearance *place = editor_selected_place(editor);
    Bounds bounds = object_bounds(editor, place);
    Vec3 origin = appearance_transform(place).origin;
    origin.z += ground_below(editor_track(editor), bounds_centre(bounds)).z - bounds.low.z;
    object_move_to(place, origin);
}

static int object_handles(Editor *editor, Handle *handles) {
    const Appearance *place = editor_selected_place(editor);
    if (!place)
        return 0;
    Freedom can = pose_freedom(place->entity->type);
    Transform world = world_transform(editor, place);
    const Mat3 *frame = editor->tool == TOOL_SCALE ? &world.basis : &place->parent.basis;
    const Vec3 axes[] = {vec3_normalize(frame->x), vec3_normalize(frame->y),
                         vec3_normalize(frame->z)};
    const struct {
        HandleKind kind;
        bool has_pad;
        int first, end; /* of the axes */
    } sets[] = {[TOOL_MOVE] = {HANDLE_ARROW, true, 0, can.lifts ? 3 : 2},
                [TOOL_TURN] = {HANDLE_RING, false, can.tilts ? 0 : 2, can.turns ? 3 : 0},
                [TOOL_SCALE] = {HANDLE_LEVER, can.scales, 0, can.stretches ? 3 : 0}};
    int count = 0;
    if (sets[editor->tool].has_pad)
        handles[count++] = (Handle){
            HANDLE_PAD, world.origin,
            editor->tool == TOOL_MOVE ? (Vec3){0, 0, 1} : editor->eye.lens.forward, COLOUR_ACCENT};
    for (int i = sets[editor->tool].first; i < sets[editor->tool].end; i++)
        handles[count++] =
            (Handle){sets[editor->tool].kind, world.origin, axes[i], handle_axis_colours[i]};
    return count;
}

static void scale_object(const Editor *editor, Entity *entity, const HandleMove *move, Vec2 spot) {
    const Drag *drag = &editor->drag;
    Placement pose = pose_get(entity);
    if (drag->handle.kind == HANDLE_PAD) {
        Vec2 moved = vec2_sub(spot, drag->from);
        pose.scale = vec3_scale(pose.scale, exp2f((moved.x - moved.y) / UNITS_TO_DOUBLE));
    } else {
        float length_m = HANDLE_LENGTH * eye_unit_m(&editor->eye, drag->handle.origin);
        float *scales[] = {&pose.scale.x, &pose.scale.y, &pose.scale.z};
        *scales[drag->index - 1] *= maxf(1 + move->along_m / length_m, 0.02f);
    }
    pose_set(entity, pose);
}

static void drag_object(Editor *editor, const HandleMove *move, Vec2 spot) {
    const Appearance *place = editor_selected_place(editor);
    const Handle *handle = &editor->drag.handle;
    if (editor->tool == TOOL_MOVE) {
        object_move_to(place, vec3_add(appearance_transform(place).origin, move->shift));
        if (editor->snap && handle->kind == HANDLE_PAD && editor->tab == TAB_TRACK)
            object_ground(editor);
    } else if (editor->tool == TOOL_TURN) {
        Vec3 axis = vec3_normalize(mat3_apply_transposed(&place->parent.basis, handle->axis));
        float step = SDL_GetModState() & KMOD_CTRL ? TURN_STEP : DEGREE;
        pose_set(place->entity,
                 pose_turned(pose_get(place->entity), axis, roundf(move->radians / step) * step));
    } else {
        scale_object(editor, place->entity, move, spot);
    }
    document_touch(editor_document(editor));
}

/* What cannot be clicked in the picture has a badge there. */
static bool badge_spot(const Editor *editor, const Appearance *place, Vec2 *spot) {
    const Solid *solid = place->entity->type == &solid_type ? place->entity->values : NULL;
    bool is_drawn = solid && solid->visible && (solid->model[0] || solid->shape != SHAPE_NONE);
    return !(is_drawn && editor->tab == TAB_TRACK) &&
           eye_project(&editor->eye, world_transform(editor, place).origin, spot) &&
           rect_contains(editor->eye.area, *spot);
}

static const Appearance *pick(Editor *editor, Vec2 pointer) {
    const Appearances *all = editor_appearances(editor);
    Vec3 from = editor->eye.lens.eye, ray = eye_ray(&editor->eye, pointer);
    const Entity *hit =
        editor->tab == TAB_TRACK
            ? stage_pick(world_stage(editor->preview.shown->world), editor_scene(editor), from, ray)
            : NULL;
    const Appearance *picked = NULL;
    float least = INFINITY;
    for (const Appearance *place = all->items; place < all->items + all->count; place++) {
        Vec2 spot;
        float cost = INFINITY;
        if (badge_spot(editor, place, &spot) && vec2_distance(spot, pointer) < BADGE_RADIUS + 3)
            cost = vec2_distance(spot, pointer) - 2 * BADGE_RADIUS;
        else if (place->entity == hit) /* of its appearances, the one nearest to the ray */
            cost = vec3_length(vec3_cross(vec3_sub(appearance_transform(place).origin, from), ray));
        if (cost < least) {
            least = cost;
            picked = place;
        }
    }
    return picked;
}

static void toggle_member(Editor *editor, Entity *group, const Appearance *place) {
    bool is_member = place->top == group;
    Entity *member = is_member ? place->entity : place->top;
    Error error;
    if (member != group &&
        editor_finish(editor,
                      pose_set_member(editor_scene(editor), group, member, !is_member, &error),
                      &error))
        editor_tell(editor, "%s is %s %s", member->name, is_member ? "out of" : "now in",
                    group->name);
}

/* The first click takes a whole group, and the next what was clicked in it. */
static void click_object(Editor *editor, Vec2 spot) {
    const Appearance *place = pick(editor, spot);
    Entity *selected = editor->selected;
    if (!place) {
        if (editor_selected_place(editor))
            editor_select(editor, NULL, NULL);
    } else if (SDL_GetModState() & KMOD_SHIFT && selected && selected->type == &group_type) {
        toggle_member(editor, selected, place);
    } else {
        bool within = selected == place->top || editor->selected_top == place->top;
        editor_select(editor, within ? place->entity : place->top, place->top);
    }
}

static void outline(Editor *editor, Ui *ui, const Appearance *place, Colour colour) {
    Transform world = world_transform(editor, place);
    Bounds bounds;
    if (own_bounds(editor, place->entity, &bounds)) {
        Vec3 size = vec3_sub(bounds.high, bounds.low);
        Transform box = {{{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}, bounds_centre(bounds)};
        box = transform_mul(&world, &box);
        stage_draw_outline(world_stage(editor->preview.shown->world), SHAPE_BOX, &box,
                           colour_to_rgba(colour));
    } else if (place->entity->type != &group_type) { /* the way that it shines, looks or emits */
        float length_m = 1.6f * HANDLE_LENGTH * eye_unit_m(&editor->eye, world.origin);
        handle_paint_line(ui->painter, &editor->eye, world.origin,
                          vec3_add_scaled(world.origin, vec3_normalize(world.basis.x), length_m), 1,
                          colour);
    }
}

static void paint_objects(Editor *editor, Ui *ui) {
    const Appearance *chosen = editor_selected_place(editor);
    for (int i = chosen ? mini(family_size(editor, chosen), MOST_OUTLINES) : 0; i-- > 0;)
        outline(editor, ui, chosen + i,
                i ? type_colour(editor_scene(editor), &group_type) : COLOUR_ACCENT);
    const Appearances *all = editor_appearances(editor);
    for (int i = 0, badges = 0; i < all->count && badges < MOST_BADGES; i++) {
        const Entity *entity = all->items[i].entity;
        Vec2 spot;
        if (!badge_spot(editor, &all->items[i], &spot))
            continue;
        badges++;
        handle_paint_dot(ui->painter, spot, BADGE_RADIUS,
                         type_colour(editor_scene(editor), entity->type));
        paint_textf(ui->painter, (Rect){spot.x - 8, spot.y - 8, 16, 16},
                    (TextStyle){FACE_BOLD, 12, COLOUR_INK, ALIGN_CENTRE}, "%.1s",
                    entity->type->name);
        if (vec2_distance(spot, ui->mouse.position) < BADGE_RADIUS + 3)
            paint_text(ui->painter, (Rect){spot.x + 14, spot.y - 10, 220, 20},
                       (TextStyle){FACE_BOLD, 16, .shadow = true}, entity->name);
    }
}

const Toolset object_tools = {object_handles, NULL, click_object, drag_object, paint_objects};
