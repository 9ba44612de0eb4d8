#include "tests/support/scenes.h"

#include "tests/support/test.h"

static const Property coat_properties[] = {
    {"Image", PROPERTY_PATH, offsetof(Coat, image), NULL, "The picture"},
    {"Scaling", PROPERTY_FLOAT, offsetof(Coat, scaling), "1 1", "Repeats", .columns = 2},
};
static const EntityType coat_type = {"Coat", "A layer", ENTITY_TABLE(Coat, coat_properties)};

static const Property paint_properties[] = {
    {"Base", PROPERTY_NESTED, offsetof(Paint, base), NULL, "The first coat", .type = &coat_type},
    {"Top", PROPERTY_NESTED, offsetof(Paint, top), "Scaling=4 4", "The last", .type = &coat_type},
    {"Color", PROPERTY_COLOR, offsetof(Paint, color), "1 1 1", "The tint"},
};
const EntityType paint_type = {"Paint", "A finish", ENTITY_TABLE(Paint, paint_properties)};

static const char *const moods[] = {"calm", "angry", NULL};
static const Property crate_properties[] = {
    PLACEMENT_PROPERTIES(Crate, placement),
    {"Paint", PROPERTY_REFERENCE, offsetof(Crate, paint), NULL, "Its finish", .type = &paint_type},
    {"Label", PROPERTY_TEXT, offsetof(Crate, label), "fragile", "Its label", .letter = 'l'},
    {"SideCount", PROPERTY_INT, offsetof(Crate, sides), "6", "Its sides", .min = 4, .max = 20},
    {"Mood", PROPERTY_ENUM, offsetof(Crate, mood), "calm", "Its mood", .choices = moods},
    {"Hollow", PROPERTY_BOOL, offsetof(Crate, hollow), "on", "Whether it is empty"},
    {"Mass", PROPERTY_FLOAT, offsetof(Crate, mass_kg), "10", "Its mass", "kg", 0.1, 1000},
    {"Distance", PROPERTY_FLOAT, offsetof(Crate, distance_m), NULL, "How far", .read_only = true},
    {"Point", PROPERTY_ROWS, offsetof(Crate, outline), "0 0; 1 1", "Its outline", .columns = 3,
     .min_columns = 2},
    {"Tag", PROPERTY_TEXT, offsetof(Crate, tags), NULL, "Its tags", .list = true},
};

static bool check_crate(const void *values, Error *error) {
    const Crate *crate = values;
    return crate->hollow || crate->mass_kg >= 1 || error_set(error, "too light to be solid");
}

const EntityType crate_type = {"Crate", "A box", ENTITY_TABLE(Crate, crate_properties),
                               .check = check_crate};

static const Property lens_properties[] = {
    {"FovY", PROPERTY_FLOAT, offsetof(SampleLens, fov_deg), "60", "The view", "degrees", 10, 120},
    {"Sharp", PROPERTY_BOOL, offsetof(SampleLens, sharp), NULL, "Whether it is in focus"},
};
const EntityType lens_type = {"Lens", "The one lens", ENTITY_TABLE(SampleLens, lens_properties),
                              .single = true};

Scene *sample_scene_create(void) {
    return scene_create(
        (const EntityType *const[]){&group_type, &paint_type, &crate_type, &lens_type, NULL});
}

void assert_scenes_equal(const Scene *a, const Scene *b) {
    assert_int_equal(scene_count(a), scene_count(b));
    for (int i = 0; i < scene_count(a); i++) {
        const Entity *left = scene_entity(a, i), *right = scene_entity(b, i);
        assert_string_equal(left->name, right->name);
        assert_ptr_equal(left->type, right->type);
        assert_string_equal(left->source ? left->source->name : "",
                            right->source ? right->source->name : "");
        for (int p = 0; p < left->type->property_count; p++) {
            const Property *property = &left->type->properties[p];
            if (!property->read_only && !property_equal(property, left->values, right->values))
                test_fail(__FILE__, __LINE__, "%s.%s differs", left->name, property->name);
        }
    }
}
