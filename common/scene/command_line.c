#include "common/scene/command_line.h"

#include <ctype.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

enum { HELP_COLUMN = 30, HELP_WIDTH = 100, MAX_OPTIONS = 160, FIRST_LONG_CODE = 256 };

typedef struct {
    char text[48];
} OptionName;

typedef struct {
    OptionName name;
    const Property *property; /* NULL for --help and --version */
    const OptionGroup *group;
    bool negated, seen;
} Option;

typedef struct {
    Option options[MAX_OPTIONS];
    struct option specs[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS];
    int count;
} OptionTable;

static OptionName option_name(const Property *property, bool negated) {
    OptionName name = {"no-"};
    size_t length = negated ? strlen(name.text) : 0;
    for (const char *c = property->name; *c && length + 2 < sizeof name.text; c++) {
        if (c > property->name && isupper((unsigned char)*c))
            name.text[length++] = '-';
        name.text[length++] = (char)tolower((unsigned char)*c);
    }
    name.text[length] = 0;
    return name;
}

static bool is_option(const Property *property) {
    return !property->read_only && property->kind != PROPERTY_NESTED;
}

static bool is_on_by_default(const Property *property) {
    bool on = false;
    Property alone = {.kind = PROPERTY_BOOL};
    Error unused;
    return property->kind == PROPERTY_BOOL && property->fallback &&
           property_parse(&alone, &on, property->fallback, false, NULL, &unused) && on;
}

/* Where two groups have an option of the same name, the first keeps it. */
static void add_option(OptionTable *table, Option option, char letter) {
    for (int i = 0; i < table->count; i++)
        if (strcmp(table->options[i].name.text, option.name.text) == 0)
            return;
    bool has_value = option.property && option.property->kind != PROPERTY_BOOL;
    int index = table->count++;
    table->options[index] = option;
    table->specs[index] = (struct option){table->options[index].name.text, has_value, NULL,
                                          letter ? letter : FIRST_LONG_CODE + index};
    size_t used = strlen(table->letters);
    if (letter)
        snprintf(table->letters + used, sizeof table->letters - used, "%c%s", letter,
                 has_value ? ":" : "");
}

static void fill_table(OptionTable *table, const CommandLine *line) {
    /* Operands come back in order, and a missing value is told apart from an unknown option. */
    snprintf(table->letters, sizeof table->letters, "-:");
    for (const OptionGroup *group = line->groups; group < line->groups + line->group_count;
         group++) {
        for (int i = 0; i < group->type->property_count; i++) {
            const Property *property = &group->type->properties[i];
            if (!is_option(property))
                continue;
            add_option(table, (Option){option_name(property, false), property, group},
                       property->letter);
            if (property->kind == PROPERTY_BOOL)
                add_option(table, (Option){option_name(property, true), property, group, true}, 0);
        }
    }
    add_option(table, (Option){{"help"}}, 'h');
    add_option(table, (Option){{"version"}}, 0);
}

static void print_wrapped(int column, const char *text) {
    if (column >= HELP_COLUMN - 1) {
        putchar('\n');
        column = 0;
    }
    while (*text) {
        int length = (int)strlen(text);
        if (length > HELP_WIDTH - HELP_COLUMN) {
            const char *space = memrchr(text, ' ', HELP_WIDTH - HELP_COLUMN + 1);
            length = space ? (int)(space - text) : length;
        }
        printf("%*s%.*s\n", HELP_COLUMN - column, "", length, text);
        text += length + (text[length] == ' ');
        column = 0;
    }
}

static void print_option(const Option *option) {
    static const char *const placeholders[PROPERTY_NESTED + 1] = {
        [PROPERTY_BOOL] = "",          [PROPERTY_INT] = "N",       [PROPERTY_FLOAT] = "NUMBER",
        [PROPERTY_COLOR] = "COLOR",    [PROPERTY_TEXT] = "TEXT",   [PROPERTY_PATH] = "FILE",
        [PROPERTY_REFERENCE] = "NAME", [PROPERTY_ROWS] = "NUMBERS"};
    const Property *property = option->property;
    Buffer text = {0};
    if (property->letter)
        buffer_printf(&text, "-%c, ", property->letter);
    buffer_printf(&text, "--%s ", option->name.text);
    if (property->kind == PROPERTY_ENUM && !property->placeholder)
        property_write_choices(property, &text);
    else
        buffer_printf(&text, "%s",
                      property->placeholder ? property->placeholder : placeholders[property->kind]);
    int column = printf("  %s", buffer_text(&text));
    text.size = 0;
    buffer_printf(&text, "%s%s", option->negated ? "Turns this off: " : "", property->help);
    /* A default of zero or less stands for "not given". */
    const char *fallback = property->fallback;
    if (property->kind != PROPERTY_BOOL && fallback && fallback[0] && fallback[0] != '-' &&
        strcmp(fallback, "0") != 0)
        buffer_printf(&text, " (default: %s)", fallback);
    print_wrapped(column, buffer_text(&text));
    buffer_free(&text);
}

static void print_paragraph(const char *text) {
    printf("%s%s", text, text[0] && text[strlen(text) - 1] == '\n' ? "" : "\n");
}

static void print_help(const CommandLine *line, const OptionTable *table) {
    print_paragraph(line->usage);
    const OptionGroup *group = NULL;
    for (const Option *option = table->options; option->property; option++) {
        if (option->group != group)
            printf("\n%s:\n", option->group->title);
        group = option->group;
        if (option->negated == is_on_by_default(option->property))
            print_option(option);
    }
    putchar('\n');
    print_wrapped(printf("  -h, --help"), "Show this text");
    print_wrapped(printf("  --version"), "Show the version");
    if (line->examples) {
        printf("\nExamples:\n");
        print_paragraph(line->examples);
    }
}

int command_line_refuse(const CommandLine *line, const char *format, ...) {
    char text[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_clean(text, sizeof text, text, sizeof text);
    fprintf(stderr, "%s: %s\nTry \"%s --help\".\n", line->program, text, line->program);
    return EXIT_USAGE;
}

static Option *find_option(OptionTable *table, int code) {
    for (int i = 0; i < table->count; i++)
        if (table->specs[i].val == code)
            return &table->options[i];
    return NULL;
}

static bool refuse_option(OptionTable *table, int code, const char *argument, Error *error) {
    const Option *option = find_option(table, optopt);
    if (option)
        return error_set(error, "--%s %s value", option->name.text,
                         code == ':' ? "needs a" : "takes no");
    if (optopt)
        return error_set(error, "there is no option -%c", optopt);
    OptionName wanted;
    snprintf(wanted.text, sizeof wanted.text, "%.*s", (int)strcspn(argument + 2, "="),
             argument + 2);
    Suggestion suggestion = {wanted.text};
    for (int i = 0; i < table->count; i++)
        suggestion_consider(&suggestion, table->options[i].name.text);
    return suggestion.best ? error_set(error, "there is no option --%s; did you mean --%s?",
                                       wanted.text, suggestion.best)
                           : error_set(error, "there is no option --%s", wanted.text);
}

static bool apply_option(Option *option, Arena *arena, Error *error) {
    const char *text = option->property->kind != PROPERTY_BOOL ? optarg
                       : option->negated                       ? "off"
                                                               : "on";
    bool ok =
        property_parse(option->property, option->group->values, text, option->seen, arena, error);
    option->seen = true;
    return ok || error_prefix(error, "--%s", option->name.text);
}

static CommandVerdict parse(const CommandLine *line, OptionTable *table, int argc, char **argv,
                            TextList *operands, Arena *arena, Error *error) {
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, table->letters, table->specs, NULL)) != -1;) {
        Option *option = find_option(table, code);
        if (code == 1) {
            operands->items[operands->count++] = optarg;
        } else if (!option) {
            refuse_option(table, code, argv[optind - 1], error);
            return COMMAND_WRONG;
        } else if (code == 'h') {
            print_help(line, table);
            return COMMAND_ANSWERED;
        } else if (!option->property) {
            printf("%s %s\n", line->program, CHICANE_VERSION);
            return COMMAND_ANSWERED;
        } else if (!apply_option(option, arena, error)) {
            return COMMAND_WRONG;
        }
    }
    while (optind < argc)
        operands->items[operands->count++] = argv[optind++];
    for (const OptionGroup *group = line->groups; group < line->groups + line->group_count; group++)
        if (group->type->check && !group->type->check(group->values, error))
            return COMMAND_WRONG;
    return COMMAND_RUN;
}

CommandVerdict command_line_parse(const CommandLine *line, int argc, char **argv,
                                  TextList *operands, Arena *arena) {
    OptionTable *table = memory_alloc(1, sizeof *table);
    fill_table(table, line);
    *operands = (TextList){arena_alloc(arena, (size_t)argc * sizeof *operands->items)};
    Error error;
    CommandVerdict verdict = parse(line, table, argc, argv, operands, arena, &error);
    if (verdict == COMMAND_WRONG)
        command_line_refuse(line, "%s", error.text);
    free(table);
    return verdict;
}

TextList command_line_options(const EntityType *type, const void *values, Arena *arena) {
    void *defaults = arena_alloc(arena, type->size);
    properties_init(type, defaults, arena);
    size_t most = 0;
    for (int i = 0; i < type->property_count; i++)
        most += 1 + (size_t)property_item_count(&type->properties[i], values);
    TextList options = {arena_alloc(arena, most * sizeof *options.items)};
    Buffer text = {0};
    for (int i = 0; i < type->property_count; i++) {
        const Property *property = &type->properties[i];
        if (!is_option(property) || property_equal(property, values, defaults))
            continue;
        int count = property_item_count(property, values);
        for (int item = 0; item < maxi(count, 1); item++, text.size = 0) {
            buffer_printf(&text, "--%s%s", option_name(property, is_on_by_default(property)).text,
                          property->kind == PROPERTY_BOOL ? "" : "=");
            if (property->kind != PROPERTY_BOOL && count)
                property_format(property, values, item, &text);
            options.items[options.count++] = arena_text(arena, buffer_text(&text), text.size);
        }
    }
    buffer_free(&text);
    return options;
}
