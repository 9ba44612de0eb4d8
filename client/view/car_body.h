/* One entrant's car on the stage: its livery and number, its wheels, controls and lights. */
#pragma once

#include "client/render/stage.h"
#include "common/frame/moment.h"

enum { LIVERY_PANELS = 4 };

typedef struct {
    Vec3 paint, accent; /* sRGB */
    unsigned pattern;   /* a bit for each panel that takes the accent */
    int number;
} Livery;

/* The second colour and the pattern follow from the number, so that cars of one colour differ. */
Livery livery_of(const Entrant *entrant);

typedef struct {
    const CarModel *car;
    const Model *model; /* a box, if the car's file is missing */
    bool boxed;
    Livery livery;
    Vec3 eyes; /* the driver's, in the model's axes */
    int wheels[WHEELS], cockpit, steering_wheel, rpm_needle, speed_needle;
    int paint, accent, panels[LIVERY_PANELS], number, headlight, brakelight;
    float wheel_turns[WHEELS]; /* radians */
} CarBody;

/* `folder` is as for path_find_content. */
CarBody car_body_create(Renderer *renderer, const CarModel *car, const Entrant *entrant,
                        const char *folder);

/* Spins the wheels on by a time, which may be negative. */
void car_body_roll(CarBody *body, const CarView *view, float elapsed_s);

typedef struct {
    bool dark;     /* so its lamps are lit */
    bool followed; /* by the camera */
    bool close;    /* enough for its cockpit to show */
    bool hidden;   /* but for its beams, since the camera is inside it */
    float transparency;
} CarShowing;

void car_body_draw(const CarBody *body, Stage *stage, const CarView *view, CarShowing showing);

static inline Transform car_transform(const CarView *view) {
    return (Transform){mat3_from_quat(view->orientation), view->position};
}

/* Takes a shape one unit across to the car's collision box. */
Transform car_box_transform(const CarModel *car, const CarView *view);
