/* Creating, cloning, grouping and deleting entities. */
#include <string.h>

#include "client/editor/commands.h"
#include "client/editor/intake.h"
#include "client/editor/tools.h"
#include "common/scene/edit.h"

#define HOVER_M 3.0f     /* of things that have no body to stand on */
#define LARGEST_M 150.0f /* a model beyond these is taken to be in other units */
#define SMALLEST_M 0.1f
#define LEAST_SEEN 8.0f /* on the screen; the camera goes to something new that is smaller */

enum { MOST_USERS_NAMED = 6 };

static Vec3 ground_at(const Editor *editor, Vec2 spot) {
    Vec3 point;
    if (!eye_hit_ground(&editor->eye, spot, editor_track(editor), &point))
        point = ground_below(editor_track(editor), editor->orbit.pivot);
    return point;
}

/* Selects a new entity, and stands it on the ground. On a car it stays at the origin. */
static void place(Editor *editor, Entity *entity, Vec2 spot) {
    editor_select(editor, entity, NULL);
    document_touch(editor_document(editor));
    const Appearance *appearance = editor_selected_place(editor);
    if (!appearance || editor->tab != TAB_TRACK)
        return;
    Vec3 point = ground_at(editor, spot);
    point.z += HOVER_M;
    object_move_to(appearance, point);
    if (entity->type == &solid_type || entity->type == &group_type)
        object_ground(editor);
    float size = 2 * bounds_radius(object_bounds(editor, editor_selected_place(editor))) /
                 eye_unit_m(&editor->eye, point);
    if (size > editor->eye.area.height || (size > 0 && size < LEAST_SEEN))
        flight_frame(editor);
}

/* The world's own materials, which one of the same name in a track replaces. NULL if missing. */
static Scene *load_world_materials(void) {
    Scene *scene = scene_create_content();
    Error error;
    if (scene_load(scene, path_join(path_assets().text, "scenes/world.scene").text, &error))
        return scene;
    scene_free(scene);
    return NULL;
}

/* By way of text, so that nothing points into the other scene. */
static void copy_values(const EntityType *type, char *to, const char *from, Arena *arena) {
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        if (property->kind == PROPERTY_NESTED) {
            copy_values(property->type, to + property->offset, from + property->offset, arena);
        } else if (property->kind != PROPERTY_REFERENCE) {
            Buffer text = {0};
            Error error;
            property_format(property, from, 0, &text);
            property_parse(property, to, buffer_text(&text), false, arena, &error);
            buffer_free(&text);
        }
    }
}

static void copy_world_material(Scene *scene, Entity *material) {
    Scene *world = load_world_materials();
    const Material *values = world ? scene_values(world, &material_type, material->name) : NULL;
    if (values)
        copy_values(&material_type, material->values, (const char *)values, scene_arena(scene));
    scene_free(world);
}

/* The data is the type, or NULL for one of the world's materials. */
static void type_chosen(Editor *editor, const Answer *answer) {
    const EntityType *type = answer->data ? answer->data : &material_type;
    Document *document = editor_document(editor);
    Path stem = path_format("%s%s", answer->text, answer->data ? ".1" : "");
    Error error;
    Entity *entity = document_add(document, type, stem.text, NULL, &error);
    if (entity && !answer->data)
        copy_world_material(document->scene, entity);
    if (entity && type == &solid_type && !document->looks_only)
        ((Solid *)entity->values)->shape = SHAPE_BOX;
    if (entity)
        place(editor, entity, rect_centre(editor->eye.area));
    editor_finish(editor, entity, &error);
}

/* Only lights ride on a car. */
static bool can_be_created(const Editor *editor, const EntityType *type) {
    if (editor->tab == TAB_CAR)
        return type == &light_type || type == &group_type;
    bool is_second = type == &track_type && scene_first(editor_scene(editor), type);
    return !type->single && type != &car_type && !is_second;
}

void entity_ask_type(Editor *editor) {
    const Scene *scene = editor_scene(editor);
    dialogue_list(&editor->dialogue, "Add", type_chosen);
    for (const EntityType *const *type = scene_types(scene); *type; type++)
        if (can_be_created(editor, *type))
            dialogue_add(&editor->dialogue, (*type)->name, (*type)->help, *type);
    Scene *world = editor->tab == TAB_TRACK ? load_world_materials() : NULL;
    for (const Entity *entity = NULL;
         world && (entity = scene_next(world, &material_type, entity));)
        if (!scene_find(scene, entity->name))
            dialogue_add(&editor->dialogue, entity->name,
                         "One of the world's materials, to change for this track", NULL);
    scene_free(world);
}

static float to_centimetres(float metres, float least) {
    return clampf(roundf(metres * 100) / 100 + 0.0f, least, 10000);
}

/* Its collision box is also what is drawn by a client that lacks the file. */
static void fit_solid(Solid *solid, Bounds bounds, bool collides) {
    Vec3 size = vec3_sub(bounds.high, bounds.low), centre = bounds_centre(bounds);
    solid->shape = collides ? SHAPE_BOX : SHAPE_NONE;
    solid->size = (Vec3){to_centimetres(size.x, 0.01f), to_centimetres(size.y, 0.01f),
                         to_centimetres(size.z, 0.01f)};
    solid->centre = (Vec3){to_centimetres(centre.x, -10000), to_centimetres(centre.y, -10000),
                           to_centimetres(centre.z, -10000)};
    float across_m = vec3_length(size);
    if (across_m > LARGEST_M || (across_m < SMALLEST_M && across_m > 0)) {
        float scale = clampf(powf(10, roundf(log10f(5 / across_m))), 0.0001f, 10000);
        solid->placement.scale = (Vec3){scale, scale, scale};
    }
}

static Entity *add_model(Editor *editor, const char *path, Error *error) {
    Document *document = editor_document(editor);
    Intake intake;
    Path home;
    Model *model = model_load(path, error);
    if (!model)
        return NULL;
    Bounds bounds = model->bounds;
    model_free(model);
    if (!intake_file(path, editor_home(editor, &home), &intake, error))
        return NULL;
    Entity *entity = document_add(document, &solid_type, path_stem(path).text, NULL, error);
    if (!entity || !scene_set(document->scene, entity, "Model", intake.name.text, error))
        return NULL;
    fit_solid(entity->values, bounds, !document->looks_only);
    if (intake.copied)
        editor_tell(editor, "Copied to %s, where races will find it",
                    path_data(intake.name.text).text);
    return entity;
}

static Entity *add_group_file(Editor *editor, const char *path, Error *error) {
    if (strcmp(path_absolute(path).text, editor_document(editor)->path.text) == 0) {
        error_format(error, "A scene cannot hold itself");
        return NULL;
    }
    Entity *group = scene_add_file(editor_scene(editor), path, error);
    Error taken; /* then its numbered name stays */
    if (group)
        scene_rename(editor_scene(editor), group, path_stem(path).text, &taken);
    return group;
}

void entity_add_file(Editor *editor, const char *path, Vec2 spot) {
    Error error;
    editor->last_folder = path_folder(path);
    Entity *entity = is_scene_file(path) ? add_group_file(editor, path, &error)
                                         : add_model(editor, path, &error);
    if (entity)
        place(editor, entity, spot);
    editor_finish(editor, entity, &error);
}

void entity_set_car_model(Editor *editor, const char *path) {
    Scene *scene = editor_scene(editor);
    Intake intake;
    Path home;
    Error error;
    bool ok =
        intake_file(path, editor_home(editor, &home), &intake, &error) &&
        scene_set(scene, scene_next(scene, &car_type, NULL), "Model", intake.name.text, &error);
    editor_finish(editor, ok, &error);
}

static void file_chosen(Editor *editor, const Answer *answer) {
    entity_add_file(editor, answer->text, rect_centre(editor->eye.area));
}

static bool can_be_added(const char *path) {
    return is_scene_file(path) || model_is_named(path);
}

void entity_ask_file(Editor *editor) {
    dialogue_open_file(&editor->dialogue, "Add a model or a group", editor->last_folder.text,
                       can_be_added, file_chosen);
}

/* The first group that holds an entity, or NULL. */
static Entity *holder_of(const Scene *scene, const Entity *entity) {
    Entity *user = NULL;
    while ((user = scene_next_user(scene, entity, user)))
        if (user->type == &group_type && user->source != entity)
            break;
    return user;
}

/* The clone joins its source's group, and stands to its right. */
void entity_clone(Editor *editor) {
    Scene *scene = editor_scene(editor);
    const Entity *source = editor->selected;
    const Appearance *place = editor_selected_place(editor);
    float width_m = place ? 2 * bounds_radius(object_bounds(editor, place)) : 0;
    Entity *holder = holder_of(scene, source);
    Error error;
    Entity *clone =
        document_add(editor_document(editor), source->type, source->name, source, &error);
    bool ok = clone && (!holder || scene_set_member(scene, holder, clone, true, &error));
    if (ok) {
        editor_select(editor, clone, editor->selected_top);
        place = editor_selected_place(editor);
    }
    if (ok && place) {
        Vec3 from = appearance_transform(place).origin;
        Vec3 to = vec3_add_scaled(from, editor->eye.lens.right, maxf(width_m, 1));
        if (editor->snap && editor->tab == TAB_TRACK)
            to.z += ground_below(editor_track(editor), to).z -
                    ground_below(editor_track(editor), from).z;
        object_move_to(place, to);
    }
    editor_finish(editor, ok, &error);
}

void entity_group(Editor *editor) {
    Scene *scene = editor_scene(editor);
    Entity *member = editor->selected, *holder = holder_of(scene, member);
    Error error;
    Entity *group = document_add(editor_document(editor), &group_type, "Group.1", NULL, &error);
    bool ok = group && scene_set_member(scene, group, member, true, &error) &&
              (!holder || (scene_set_member(scene, holder, member, false, &error) &&
                           scene_set_member(scene, holder, group, true, &error)));
    if (ok) {
        Placement pose = pose_get(member);
        ((Group *)group->values)->placement.position = pose.position;
        pose.position = (Vec3){0};
        pose_set(member, pose);
        editor_select(editor, group, NULL);
        editor_tell(editor, "Shift+click adds things to %s, or takes them out", group->name);
    }
    editor_finish(editor, ok, &error);
}

static void delete_selected(Editor *editor, const Answer *answer) {
    (void)answer;
    Scene *scene = editor_scene(editor);
    Entity *entity = editor->selected;
    Error error;
    bool ok = entity->type == &group_type ? pose_remove_group(scene, entity, &error)
                                          : scene_remove(scene, entity, &error);
    if (editor_finish(editor, ok, &error))
        editor_tell(editor, "Deleted %s", entity->name);
}

void entity_ask_to_delete(Editor *editor) {
    const Entity *entity = editor->selected;
    Buffer text = {0};
    int count = 0;
    buffer_printf(&text, "%s is still used by ", entity->name);
    for (const Entity *user = NULL; (user = scene_next_user(editor_scene(editor), entity, user));
         count++)
        if (count < MOST_USERS_NAMED)
            buffer_printf(&text, "%s%s (%s)", count ? ", " : "", user->name,
                          user->source == entity ? "a clone" : user->type->name);
    if (count > MOST_USERS_NAMED)
        buffer_printf(&text, " and %d more", count - MOST_USERS_NAMED);
    buffer_printf(&text, ". References to it will be cleared, and clones will keep their values.");
    if (count && !entity->owner)
        dialogue_ask(&editor->dialogue, "Delete it?", buffer_text(&text),
                     (const char *[]){"Delete", NULL}, delete_selected);
    else
        delete_selected(editor, NULL);
    buffer_free(&text);
}

void entity_ground(Editor *editor) {
    object_ground(editor);
    editor_commit(editor);
}

void entity_step_lod(Editor *editor) {
    Solid *solid = editor->selected->values;
    solid->forced_lod = solid->forced_lod + 1 < LOD_LEVELS ? solid->forced_lod + 1 : -1;
    document_touch(editor_document(editor));
    editor_commit(editor);
    if (solid->forced_lod < 0)
        editor_tell(editor, "Its level of detail follows its distance");
    else
        editor_tell(editor, "Level of detail %d, at any distance", solid->forced_lod);
}
