/* generate_textures FOLDER FONT: paints every texture of the game. */
#include <SDL_ttf.h>
#include <stdio.h>

#include "assets/generator/textures/canvas.h"
#include "common/base/file.h"
#include "common/base/memory.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "Usage: %s FOLDER FONT\n", argv[0]);
        return 2;
    }
    const Recipe *const lists[] = {ground_recipes, circuit_recipes, plant_recipes,
                                   building_recipes};
    Error error;
    TTF_Font *font = TTF_Init() == 0 ? TTF_OpenFont(argv[2], 12) : NULL;
    bool ok = font ? file_make_folder(argv[1], &error)
                   : error_set(&error, "%s: %s", argv[2], TTF_GetError());
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const Recipe *recipe = lists[i]; ok && recipe->name; recipe++)
            ok = recipe_write(recipe, argv[1], argv[2], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    TTF_CloseFont(font);
    TTF_Quit();
    SDL_Quit();
    return !ok;
}
