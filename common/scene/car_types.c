#include "common/scene/car_types.h"

#define NUMBER(name, Type, member) name, PROPERTY_FLOAT, offsetof(Type, member)
#define NESTED(name, member) name, PROPERTY_NESTED, offsetof(CarSpec, member)

static const Property engine_properties[] = {
    {"Torque", PROPERTY_ROWS, offsetof(EngineSpec, torque), "1000 250; 4500 400; 6500 340",
     "A point of the full-throttle curve, in order of rpm", .unit = "rpm, N m", .min = 0,
     .max = 20000, .columns = 2},
    {NUMBER("Idle", EngineSpec, idle_rpm), "900", "Its speed with the throttle closed",
     .unit = "rpm", .min = 400, .max = 5000},
    {NUMBER("Launch", EngineSpec, launch_rpm), "3500",
     "Where the clutch takes the full torque from a standstill", .unit = "rpm", .min = 1000,
     .max = 18000},
    {NUMBER("Limit", EngineSpec, limit_rpm), "6500", "Where the limiter cuts in", .unit = "rpm",
     .min = 2000, .max = 20000},
    {NUMBER("Inertia", EngineSpec, inertia), "0.18", "Of the crankshaft and flywheel",
     .unit = "kg m^2", .min = 0.02, .max = 3},
    {NUMBER("Braking", EngineSpec, braking_nm), "70", "Its drag at the limit, off the throttle",
     .unit = "N m", .min = 5, .max = 500},
    {"Cylinders", PROPERTY_INT, offsetof(EngineSpec, cylinders), "6", "Sets the engine's note",
     .min = 1, .max = 16},
};

static bool check_engine(const void *values, Error *error) {
    const EngineSpec *engine = values;
    if (engine->idle_rpm + 500 > engine->launch_rpm || engine->launch_rpm > engine->limit_rpm)
        return error_set(error, "Launch must be from 500 rpm above Idle up to Limit");
    if (engine->torque.count < 2 || engine->torque.count > TORQUE_POINTS_MAX)
        return error_set(error, "the Torque curve needs from 2 to %d points", TORQUE_POINTS_MAX);
    for (int i = 0; i < engine->torque.count; i++) {
        const float *point = &engine->torque.numbers[2 * i];
        if (i > 0 && point[0] < point[-2] + 1)
            return error_set(error, "Torque points must rise in rpm, but %g follows %g", point[0],
                             point[-2]);
        if (point[1] < 1 || point[1] > 5000)
            return error_set(error, "a Torque of %g N m is not from 1 to 5000", point[1]);
    }
    return true;
}

static const EntityType engine_type = {"Engine", "What drives a car",
                                       ENTITY_TABLE(EngineSpec, engine_properties)};

static const char *const drives[] = {"rear", "front", "all", NULL};

static const Property transmission_properties[] = {
    {"Drive", PROPERTY_ENUM, offsetof(TransmissionSpec, drive), "rear", "The driven wheels",
     .choices = drives},
    {"Gear", PROPERTY_ROWS, offsetof(TransmissionSpec, gears), "3; 2; 1.45; 1.1; 0.85",
     "A forward gear's ratio, from first up", .min = 0.2, .max = 10, .columns = 1},
    {NUMBER("Reverse", TransmissionSpec, reverse), "3", "The reverse gear's ratio", .min = 0.5,
     .max = 10},
    {NUMBER("FinalDrive", TransmissionSpec, final_drive), "3.6", "The differential's ratio",
     .min = 1, .max = 10},
    {NUMBER("Efficiency", TransmissionSpec, efficiency), "0.87",
     "The share of the engine's torque that reaches the wheels", .min = 0.5, .max = 1},
    {NUMBER("ShiftTime", TransmissionSpec, shift_s), "0.15",
     "How long a gear change interrupts the drive", .unit = "s", .min = 0.02, .max = 1},
    {NUMBER("FrontShare", TransmissionSpec, front_share), "0.4",
     "The front axle's share of the torque with all-wheel drive", .min = 0.1, .max = 0.9},
    {NUMBER("DiffLock", TransmissionSpec, diff_lock), "0.3",
     "The greatest difference between two wheels' torques, as a share of their sum; 0 is open",
     .min = 0, .max = 1},
    {NUMBER("DiffPreload", TransmissionSpec, diff_preload_nm), "40",
     "That difference with no torque", .unit = "N m", .min = 0, .max = 1000},
};

static bool check_transmission(const void *values, Error *error) {
    const Rows *gears = &((const TransmissionSpec *)values)->gears;
    if (gears->count < 1 || gears->count > GEARS_MAX)
        return error_set(error, "a Transmission needs from 1 to %d Gear ratios", GEARS_MAX);
    for (int i = 1; i < gears->count; i++)
        if (gears->numbers[i] >= gears->numbers[i - 1])
            return error_set(error, "Gear ratios must fall, but %g follows %g", gears->numbers[i],
                             gears->numbers[i - 1]);
    return true;
}

static const EntityType transmission_type = {
    "Transmission", "Gearbox and differentials",
    ENTITY_TABLE(TransmissionSpec, transmission_properties)};

static const Property axle_properties[] = {
    {NUMBER("Grip", AxleSpec, grip), "1.1",
     "Its tyres' sideways friction on dry asphalt, under a quarter of the car's weight", .min = 0.3,
     .max = 2.5},
    {NUMBER("Frequency", AxleSpec, frequency_hz), "1.8", "At which it bounces on its springs",
     .unit = "Hz", .min = 0.8, .max = 5},
    {NUMBER("Damping", AxleSpec, damping), "0.6", "As a share of critical damping", .min = 0.15,
     .max = 1.2},
    {NUMBER("AntiRoll", AxleSpec, anti_roll), "0.5",
     "The bar's stiffness in roll, as a share of the springs'", .min = 0, .max = 3},
    {NUMBER("Travel", AxleSpec, travel_m), "0.09", "From rest to the bump stop", .unit = "m",
     .min = 0.02, .max = 0.3},
    {NUMBER("Downforce", AxleSpec, downforce_m2), "0",
     "Downward lift coefficient times area, on this axle", .unit = "m^2", .min = 0, .max = 4},
};

static const EntityType axle_type = {"Axle", "Suspension, grip and downforce at one end of a car",
                                     ENTITY_TABLE(AxleSpec, axle_properties)};

static const Property tyre_properties[] = {
    {NUMBER("LengthwiseGrip", TyreSpec, lengthwise_grip), "1.15",
     "Grip in driving and braking, over grip sideways", .min = 0.7, .max = 1.5},
    {NUMBER("PeakSlip", TyreSpec, peak_slip), "0.06", "The slip ratio of greatest grip",
     .min = 0.03, .max = 0.3},
    {NUMBER("PeakAngle", TyreSpec, peak_angle_deg), "7", "The slip angle of greatest grip",
     .unit = "degrees", .min = 3, .max = 20},
    {NUMBER("Shape", TyreSpec, shape), "1.35",
     "Pacejka's C: a sliding tyre keeps sin(C x 90 degrees) of its grip", .min = 1.1, .max = 1.8},
    {NUMBER("Curvature", TyreSpec, curvature), "-0.5", "Pacejka's E: lower is a sharper peak",
     .min = -3, .max = 0.5},
    {NUMBER("LoadSensitivity", TyreSpec, load_sensitivity), "0.08",
     "The share of friction lost when the load doubles", .min = 0, .max = 0.25},
    {NUMBER("Rolling", TyreSpec, rolling), "0.012", "Rolling resistance over load, at low speed",
     .min = 0.002, .max = 0.1},
    {NUMBER("RollingRise", TyreSpec, rolling_rise), "0.03",
     "What that gains by 100 m/s, with the square of speed", .min = 0, .max = 0.2},
    {NUMBER("Inertia", TyreSpec, inertia), "1.2", "Of one wheel with its tyre and brake",
     .unit = "kg m^2", .min = 0.1, .max = 20},
};

static const EntityType tyre_type = {"Tyres", "What a car's four tyres have in common",
                                     ENTITY_TABLE(TyreSpec, tyre_properties)};

static const Property brake_properties[] = {
    {NUMBER("Torque", BrakeSpec, torque_nm), "7000", "Of all four at full pedal", .unit = "N m",
     .min = 100, .max = 100000},
    {NUMBER("FrontShare", BrakeSpec, front_share), "0.68", "The brake bias", .min = 0, .max = 1},
    {NUMBER("Handbrake", BrakeSpec, handbrake_nm), "4000", "Of the handbrake, on the rear axle",
     .unit = "N m", .min = 0, .max = 100000},
};

static const EntityType brake_type = {"Brakes", "What stops a car",
                                      ENTITY_TABLE(BrakeSpec, brake_properties)};

static const Property nitro_properties[] = {
    {NUMBER("Boost", NitroSpec, boost), "0.5", "The share of torque that it adds; 0 for none",
     .min = 0, .max = 2},
    {NUMBER("BurnTime", NitroSpec, burn_s), "4", "To empty the tank", .unit = "s", .min = 0.1,
     .max = 600},
    {NUMBER("RefillTime", NitroSpec, refill_s), "40", "To fill it again", .unit = "s", .min = 0.1,
     .max = 3600},
};

static const EntityType nitro_type = {"Nitro", "A boost from a tank that refills",
                                      ENTITY_TABLE(NitroSpec, nitro_properties)};

static const Property car_properties[] = {
    {"Title", PROPERTY_TEXT, offsetof(CarSpec, title), "Car", "Its name in the menus",
     .category = "Look"},
    {"Description", PROPERTY_TEXT, offsetof(CarSpec, description), NULL, "A line on how it drives"},
    {"Model", PROPERTY_PATH, offsetof(CarSpec, model), NULL,
     "Its model, with the origin on the ground midway between the axles"},
    {NUMBER("Size", CarSpec, size), "4.4 1.85 1.3", "Length, width and height", .unit = "m",
     .min = 0.5, .max = 8, .columns = 3, .category = "Body"},
    {NUMBER("Clearance", CarSpec, clearance_m), "0.2", "From the ground to its collision box",
     .unit = "m", .min = 0.05, .max = 1},
    {NUMBER("Wheelbase", CarSpec, wheelbase_m), "2.6", "Between the axles", .unit = "m", .min = 1,
     .max = 6},
    {NUMBER("Track", CarSpec, track_m), "1.55", "Between an axle's wheels", .unit = "m", .min = 0.8,
     .max = 3},
    {NUMBER("WheelRadius", CarSpec, wheel_radius_m), "0.32", "Of a rolling tyre", .unit = "m",
     .min = 0.12, .max = 0.8},
    {NUMBER("CockpitCamera", CarSpec, cockpit_camera), "-0.3 0.36 1.02", "The driver's eyes",
     .unit = "m", .min = -8, .max = 8, .columns = 3, .category = "Mounts"},
    {NUMBER("BumperCamera", CarSpec, bumper_camera), "2.2 0 0.55", "The view from the nose",
     .unit = "m", .min = -8, .max = 8, .columns = 3},
    {NUMBER("Exhaust", CarSpec, exhaust), "-2.2 0.4 0.3", "The left tailpipe; the right mirrors it",
     .unit = "m", .min = -8, .max = 8, .columns = 3},
    {NUMBER("Mass", CarSpec, mass_kg), "1350", "With its driver", .unit = "kg", .min = 150,
     .max = 10000, .category = "Weight and air"},
    {NUMBER("FrontWeight", CarSpec, front_weight), "0.5", "The front axle's share of it",
     .min = 0.3, .max = 0.7},
    {NUMBER("MassHeight", CarSpec, mass_height_m), "0.45", "Of the centre of mass", .unit = "m",
     .min = 0.15, .max = 1.5},
    {NUMBER("Drag", CarSpec, drag_coefficient), "0.32", "Its drag coefficient", .min = 0.1,
     .max = 2},
    {NUMBER("FrontalArea", CarSpec, frontal_area_m2), "2", "The area that the drag acts on",
     .unit = "m^2", .min = 0.4, .max = 10},
    {NUMBER("SteerLock", CarSpec, steer_lock_deg), "32", "How far the front wheels turn",
     .unit = "degrees", .min = 10, .max = 45, .category = "Running gear"},
    {NESTED("Engine", engine), NULL, "Torque curve and limiter", .type = &engine_type},
    {NESTED("Transmission", transmission), NULL, "Gearbox and differentials",
     .type = &transmission_type},
    {NESTED("Front", front), "AntiRoll=0.9", "The front axle", .type = &axle_type},
    {NESTED("Rear", rear), "Grip=1.2", "The rear axle", .type = &axle_type},
    {NESTED("Tyres", tyres), NULL, "Slip curves and rolling resistance", .type = &tyre_type},
    {NESTED("Brakes", brakes), NULL, "Brakes and handbrake", .type = &brake_type},
    {NESTED("Nitro", nitro), NULL, "Boost and tank", .type = &nitro_type},
};

static bool check_car(const void *values, Error *error) {
    const CarSpec *car = values;
    if (car->wheelbase_m > car->size.x || car->track_m > car->size.y)
        return error_set(error, "Wheelbase and Track must fit within Size");
    if (car->wheelbase_m < 0.4f * car->size.x || car->track_m < 0.5f * car->size.y)
        return error_set(error, "Wheelbase must be at least 0.4 of the length, and Track half the "
                                "width");
    if (car->mass_height_m >= car->size.z || car->clearance_m + 0.3f > car->size.z)
        return error_set(error, "Size must be higher than MassHeight, and 0.3 m above Clearance");
    if (car->mass_height_m > 0.6f * minf(car->track_m, car->wheelbase_m))
        return error_set(error, "the car would topple: MassHeight is over 0.6 of its Track or "
                                "Wheelbase");
    return check_engine(&car->engine, error) && check_transmission(&car->transmission, error);
}

const EntityType car_type = {"Car", "A car: its size, mass, engine, suspension and tyres",
                             ENTITY_TABLE(CarSpec, car_properties), .check = check_car};

const EntityType *const car_types[] = {&car_type, NULL};
