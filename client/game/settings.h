/* The player's settings: a scene of single entities, kept in settings.scene. The game reads and
 * changes the live values directly. What the command line sets is live too, but is never saved. */
#pragma once

#include "client/game/film.h"
#include "client/game/outgauge.h"
#include "client/input/controls.h"
#include "client/view/hud.h"
#include "common/net/race_options.h"

typedef enum { UNITS_KMH, UNITS_MPH } Units;
typedef enum { MIRROR_ON_BOARD, MIRROR_ALWAYS } MirrorUse;

typedef struct {
    const char *name; /* empty for the login name */
    const char *car;
    Vec3 colour;
    Units units;
    CameraMode camera;
    MirrorUse mirror;
} Player;

typedef struct {
    bool abs, traction, steering, gearbox, braking_line;
} Assists;

typedef struct {
    int width, height;
    bool full_screen;
    int frame_limit;
} WindowSettings;

/* What the menus remember from one day to the next. */
typedef struct {
    RaceOptions race;
    const char *server_name, *address;
    const char *unfinished; /* the recording of a solo race that can be resumed */
} MenuMemory;

typedef struct {
    Scene *live;
    Player *player;
    Assists *assists;
    Controls *controls;
    WindowSettings *window;
    Graphics *graphics;
    OutGaugeSettings *outgauge;
    MenuMemory *menus;
    Volumes *volumes;
    VideoSettings *video;

    Scene *stored;  /* as in the file; NULL if that is damaged, and so must be left alone */
    Scene *settled; /* the live values at the last save, to tell what the player has changed */
    Path path;
} Settings;

/* A scene of the settings' entities, at their defaults. */
Scene *settings_scene_create(void);

/* A missing file gives the defaults. So does a damaged one, but then this returns false with the
 * cause, and the file is never written to. */
bool settings_load(Settings *settings, const char *path, Error *error);
void settings_free(Settings *settings);

/* Whether "Entity.Property=VALUE" names one of these entities. */
bool settings_own(const Settings *settings, const char *assignment);
/* Applies it for this run. */
bool settings_override(Settings *settings, const char *assignment, Error *error);

/* Writes the file, atomically, if a live value has changed. */
bool settings_save(Settings *settings, Error *error);

/* A copy that lasts as long as the settings, for a text member. */
const char *settings_text(Settings *settings, const char *text);

const char *settings_player_name(const Settings *settings);
/* Whether the car is painted in anything but the colour that every player starts with. */
bool settings_has_own_colour(const Settings *settings);
/* As Assist bits. */
uint8_t settings_assists(const Settings *settings);
