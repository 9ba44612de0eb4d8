#include "client/game/settings.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/base/file.h"

static const char *const unit_names[] = {"km/h", "mph", NULL};
static const char *const mirror_names[] = {"on-board", "always", NULL};

static const Property player_properties[] = {
    {"Nickname", PROPERTY_TEXT, offsetof(Player, name), NULL,
     "What other drivers see; if it is empty, your login name", .max = LIMIT_NAME_CHARS},
    {"Car", PROPERTY_TEXT, offsetof(Player, car), "gt", "The car that you drive"},
    {"Colour", PROPERTY_COLOR, offsetof(Player, colour), "#e02020", "Its paint"},
    {"Units", PROPERTY_ENUM, offsetof(Player, units), "km/h", "The speedometer's",
     .choices = unit_names},
    {"Camera", PROPERTY_ENUM, offsetof(Player, camera), "chase", "The camera that you drive with",
     .choices = camera_names},
    {"Mirror", PROPERTY_ENUM, offsetof(Player, mirror), "on-board",
     "Show the mirror only with the cockpit and bumper cameras, or with the chase camera too",
     .choices = mirror_names},
};

static const Property assist_properties[] = {
    {"Gearbox", PROPERTY_BOOL, offsetof(Assists, gearbox), "on",
     "Changes gear for you; hold the brake at rest to reverse"},
    {"Abs", PROPERTY_BOOL, offsetof(Assists, abs), "on", "Keeps the brakes from locking"},
    {"Traction", PROPERTY_BOOL, offsetof(Assists, traction), "on",
     "Keeps the driven wheels from spinning"},
    {"Steering", PROPERTY_BOOL, offsetof(Assists, steering), "on",
     "Gives no more lock than the tyres can use; turn it off for a wheel"},
    {"BrakingLine", PROPERTY_BOOL, offsetof(Assists, braking_line), "off",
     "Arrows on the road that turn red when you need to brake"},
};

static const Property window_properties[] = {
    {"Width", PROPERTY_INT, offsetof(WindowSettings, width), "1280", "When not full screen",
     .unit = "pixels", .min = 64, .max = LIMIT_IMAGE_PIXELS},
    {"Height", PROPERTY_INT, offsetof(WindowSettings, height), "720", "When not full screen",
     .unit = "pixels", .min = 64, .max = LIMIT_IMAGE_PIXELS},
    {"FullScreen", PROPERTY_BOOL, offsetof(WindowSettings, full_screen), "off",
     "Fills the screen; F11 switches it too"},
    {"FrameLimit", PROPERTY_INT, offsetof(WindowSettings, frame_limit), "240",
     "The most frames drawn in a second", .min = 1, .max = 1000},
};

static const Property menu_properties[] = {
    {"Race", PROPERTY_NESTED, offsetof(MenuMemory, race), "Bots=7; Skill=60",
     "The race last set up in the menus", .type = &race_options_type},
    {"ServerName", PROPERTY_TEXT, offsetof(MenuMemory, server_name), NULL,
     "The name last hosted under", .max = LIMIT_NAME_CHARS},
    {"Address", PROPERTY_TEXT, offsetof(MenuMemory, address), NULL, "The address last typed"},
    {"Unfinished", PROPERTY_TEXT, offsetof(MenuMemory, unfinished), NULL,
     "The recording of the solo race that the main menu offers to resume"},
};

static const EntityType player_type = {"Player", "Who is driving",
                                       ENTITY_TABLE(Player, player_properties), .single = true};
static const EntityType assists_type = {"Assists", "Help with driving",
                                        ENTITY_TABLE(Assists, assist_properties), .single = true};
static const EntityType window_type = {
    "Window", "The game's window", ENTITY_TABLE(WindowSettings, window_properties), .single = true};
static const EntityType menus_type = {"Menus", "What the menus remember",
                                      ENTITY_TABLE(MenuMemory, menu_properties), .single = true};

Scene *settings_scene_create(void) {
    Scene *scene = scene_create((const EntityType *[]){
        &player_type, &assists_type, &controls_type, &window_type, &graphics_type, &sound_type,
        &video_type, &outgauge_type, &menus_type, NULL});
    for (int i = 0; i < HUD_ELEMENT_COUNT; i++)
        scene_add_types(scene, (const EntityType *[]){&hud_types[i], NULL});
    return scene;
}

/* The three scenes are freed together, so they can share texts and lists. */
static void copy_values(Scene *to, const Scene *from) {
    for (int i = 0; i < scene_count(to); i++)
        memcpy(scene_entity(to, i)->values, scene_entity(from, i)->values,
               scene_entity(to, i)->type->size);
}

bool settings_load(Settings *settings, const char *path, Error *error) {
    Scene *live = settings_scene_create();
    *settings = (Settings){live,
                           scene_first(live, &player_type),
                           scene_first(live, &assists_type),
                           scene_first(live, &controls_type),
                           scene_first(live, &window_type),
                           scene_first(live, &graphics_type),
                           scene_first(live, &outgauge_type),
                           scene_first(live, &menus_type),
                           scene_first(live, &sound_type),
                           scene_first(live, &video_type),
                           settings_scene_create(),
                           settings_scene_create(),
                           path_format("%s", path)};
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    if (!scene_load(settings->stored, path, error)) {
        scene_free(settings->stored);
        settings->stored = NULL;
        return false;
    }
    copy_values(live, settings->stored);
    copy_values(settings->settled, live);
    return true;
}

void settings_free(Settings *settings) {
    scene_free(settings->live);
    scene_free(settings->stored);
    scene_free(settings->settled);
    *settings = (Settings){0};
}

bool settings_own(const Settings *settings, const char *assignment) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, ".="), assignment);
    return scene_find(settings->live, name) != NULL;
}

bool settings_override(Settings *settings, const char *assignment, Error *error) {
    return scene_assign(settings->live, assignment, error) &&
           scene_assign(settings->settled, assignment, error);
}

static bool store_changes(Settings *settings) {
    bool changed = false;
    for (int i = 0; i < scene_count(settings->live); i++) {
        const Entity *live = scene_entity(settings->live, i);
        for (int k = 0; k < live->type->property_count; k++) {
            const Property *property = &live->type->properties[k];
            if (property_equal(property, live->values, scene_entity(settings->settled, i)->values))
                continue;
            property_copy(property, scene_entity(settings->stored, i)->values, live->values);
            changed = true;
        }
    }
    copy_values(settings->settled, settings->live);
    return changed;
}

bool settings_save(Settings *settings, Error *error) {
    if (!settings->stored || !store_changes(settings))
        return true;
    return file_make_folder(path_folder(settings->path.text).text, error) &&
           scene_save(settings->stored, settings->path.text, error);
}

const char *settings_text(Settings *settings, const char *text) {
    return arena_text(scene_arena(settings->live), text, strlen(text));
}

const char *settings_player_name(const Settings *settings) {
    const char *login = getenv("USER");
    return settings->player->name[0] ? settings->player->name
           : login && login[0]       ? login
                                     : "Driver";
}

bool settings_has_own_colour(const Settings *settings) {
    Arena arena = {0};
    Player usual;
    properties_init(&player_type, &usual, &arena);
    arena_free(&arena);
    return colour_from_vector(settings->player->colour) != colour_from_vector(usual.colour);
}

uint8_t settings_assists(const Settings *settings) {
    const Assists *assists = settings->assists;
    return (assists->abs ? ASSIST_ABS : 0) | (assists->traction ? ASSIST_TRACTION : 0) |
           (assists->steering ? ASSIST_STEERING : 0) | (assists->gearbox ? ASSIST_GEARBOX : 0);
}
