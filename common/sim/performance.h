/* What a driver may know of a car: a point mass with its grip, power and drag, on level asphalt.
 * Speeds are m/s and not negative. These are for planning; tabulate them for use in every tick. */
#pragma once

#include "common/sim/car.h"

/* The greatest steady sideways acceleration, with downforce and the cost of weight transfer. */
float performance_cornering(const CarModel *model, bool wet, float speed);

/* The greatest deceleration in a straight line from brakes and tyres, leaving out drag. */
float performance_braking(const CarModel *model, bool wet, float speed);

/* The greatest acceleration that the driven tyres can give in a straight line. */
float performance_traction(const CarModel *model, bool wet, float speed);

/* The acceleration from the engine in the best gear, without nitro, leaving out traction and drag.
 * It allows for the inertia of the engine and wheels. */
float performance_drive(const CarModel *model, float speed);

/* The deceleration from air drag and rolling resistance. */
float performance_drag(const CarModel *model, float speed);

/* The angle of the front wheels, in radians, at full steering input. Steering help narrows it with
 * speed to a little more than the tyres can use. */
float performance_steer_lock(const CarModel *model, bool wet, float speed, uint8_t assists);

/* The input that turns the front wheels to `angle`, or as near as they go. Steering help adds its
 * own counter-steer once the rear slides. Cheap enough for every tick. */
int16_t performance_steer_input(const CarModel *model, bool wet, float speed, uint8_t assists,
                                float angle);
