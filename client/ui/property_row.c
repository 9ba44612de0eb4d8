#include "client/ui/property_row.h"

#include <string.h>

#include "client/ui/field.h"

enum { LONGEST_SLIDER = 200 };

Words ui_words(const char *name) {
    Words words = {{0}};
    size_t length = 0;
    for (size_t i = 0; name[i] && length + 2 < sizeof words.text; i++) {
        bool starts_word = i > 0 && SDL_isupper(name[i]) && SDL_islower(name[i - 1]);
        if (starts_word)
            words.text[length++] = ' ';
        words.text[length++] = starts_word && name[i + 1] ? (char)SDL_tolower(name[i]) : name[i];
    }
    return words;
}

static bool has_slider(const Property *property) {
    return (property->kind == PROPERTY_INT || property->kind == PROPERTY_FLOAT) &&
           property->columns <= 1 && property->max > property->min &&
           property->max - property->min <= LONGEST_SLIDER;
}

static bool slide(Ui *ui, Rect rect, const char *label, const Property *property, void *member) {
    UiRange range = {(float)property->min, (float)property->max, 1};
    if (property->kind == PROPERTY_INT) {
        float value = (float)*(int *)member;
        bool changed = ui_slider(ui, rect, label, range, &value);
        *(int *)member = round_to_int(value);
        return changed;
    }
    float span = range.max - range.min;
    range.step = span > 20 ? 1 : span > 1 ? 0.1f : span > 0.5f ? 0.05f : 0.01f;
    range.unit = range.min == 0 && range.max <= 1 && !property->unit ? "%" : NULL;
    return ui_slider(ui, rect, label, range, member);
}

static bool choose(Ui *ui, Rect rect, const char *label, const Property *property, void *member) {
    int count = 0;
    while (property->choices[count])
        count++;
    return ui_choice(ui, rect, label, property->choices, count, member);
}

UiPropertyEdit ui_property(Ui *ui, Rect rect, const char *label, const Property *property,
                           void *values, Arena *arena, Error *error) {
    Words words = ui_words(property->name);
    label = label ? label : words.text;
    void *member = (char *)values + property->offset;
    UiPropertyEdit result = {0};
    if (property->kind == PROPERTY_BOOL) {
        result.changed = ui_toggle(ui, rect, label, member);
    } else if (property->kind == PROPERTY_ENUM) {
        result.changed = choose(ui, rect, label, property, member);
    } else if (has_slider(property)) {
        result.changed = slide(ui, rect, label, property, member);
    } else {
        Buffer text = {0};
        property_format(property, values, 0, &text);
        UiEdit edit = ui_field(ui, rect, label, buffer_text(&text), (UiField){0});
        if (edit.committed && strcmp(edit.text, buffer_text(&text)) != 0) {
            result.changed = property_parse(property, values, edit.text, false, arena, error);
            result.refused = !result.changed;
        }
        buffer_free(&text);
    }
    result.focused = ui_is_focused(ui, ui_id(ui, label));
    return result;
}
