#include "client/editor/intake.h"

#include <string.h>
#include <unistd.h>

#include "client/content/model.h"
#include "common/base/file.h"

enum { LARGEST_FILE_BYTES = 1 << 30 };

typedef ARRAY(Path) Names;

static bool name_within(const char *folder, const char *path, Path *name) {
    *name = path_relative(folder, path);
    return path_is_confined(name->text);
}

static void add_companion(Names *names, const char *folder, const char *path) {
    Path name;
    if (name_within(folder, path, &name))
        *ARRAY_PUSH(*names) = name;
}

/* A model's textures, and the material library or buffer that is named after it. */
static bool list_companions(const char *path, Names *names, Error *error) {
    static const char *const extensions[] = {"mtl", "bin"};
    Model *model = model_load(path, error);
    if (!model)
        return false;
    Path folder = path_folder(path), found;
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (path_find(folder.text, path_format("%s.%s", path_stem(path).text, extensions[i]).text,
                      &found))
            add_companion(names, folder.text, found.text);
    for (int i = 0; i < model->materials.count; i++) {
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            const char *texture = model->materials.items[i].values.layers[layer].texture;
            if (texture && texture[0] && model_find_texture(model, texture, &found))
                add_companion(names, folder.text, found.text);
        }
    }
    model_free(model);
    return true;
}

static bool is_taken_by_another(const char *from, const char *to) {
    Buffer original = {0}, there = {0};
    Error error;
    bool taken =
        access(to, F_OK) == 0 &&
        !(file_read(from, LARGEST_FILE_BYTES, &original, &error) &&
          file_read(to, LARGEST_FILE_BYTES, &there, &error) && original.size == there.size &&
          memcmp(original.data, there.data, there.size) == 0);
    buffer_free(&original);
    buffer_free(&there);
    return taken;
}

static bool copy_file(const char *from, const char *to, Error *error) {
    Buffer file = {0};
    bool ok = file_read(from, LARGEST_FILE_BYTES, &file, error) &&
              file_make_folder(path_folder(to).text, error) &&
              file_write(to, buffer_bytes(&file), error);
    buffer_free(&file);
    return ok;
}

/* The folder, within the user's content, in which the files replace nothing but themselves. */
static Path choose_home(const char *path, const Names *names) {
    Path folder = path_folder(path), home = path_format("imported/%s", path_stem(path).text);
    for (int i = 0, number = 2; i < names->count; i++) {
        const char *name = names->items[i].text;
        if (is_taken_by_another(path_join(folder.text, name).text,
                                path_data(path_join(home.text, name).text).text)) {
            home = path_format("imported/%s-%d", path_stem(path).text, number++);
            i = -1;
        }
    }
    return home;
}

static bool copy_in(const char *path, Path *name, Error *error) {
    Names names = {0};
    *ARRAY_PUSH(names) = path_format("%s", path_name(path));
    bool ok = !model_is_named(path) || list_companions(path, &names, error);
    Path home = choose_home(path, &names);
    for (int i = 0; ok && i < names.count; i++)
        ok = copy_file(path_join(path_folder(path).text, names.items[i].text).text,
                       path_data(path_join(home.text, names.items[i].text).text).text, error);
    *name = path_join(home.text, path_name(path));
    free(names.items);
    return ok;
}

bool intake_file(const char *path, const char *folder, Intake *intake, Error *error) {
    Path whole = path_absolute(path), unused;
    *intake = (Intake){whole};
    if (access(whole.text, R_OK) != 0)
        return error_set(error, "%s: there is no such file to read", path);
    if (folder && name_within(folder, whole.text, &unused))
        return true;
    if (name_within(path_data("").text, whole.text, &intake->name) ||
        name_within(path_assets().text, whole.text, &intake->name))
        return true;
    intake->copied = true;
    return copy_in(whole.text, &intake->name, error);
}
