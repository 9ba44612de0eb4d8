find_path(CHICANE_FONT_FOLDER RobotoCondensed-BoldItalic.ttf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/roboto/unhinted truetype/roboto google-roboto TTF
          DOC "The folder of the Roboto Condensed fonts")

chicane_library(ui base scene content render PkgConfig::sdl PkgConfig::sdl_ttf PkgConfig::utf8proc)
target_compile_definitions(ui PRIVATE CHICANE_FONT_FOLDER="${CHICANE_FONT_FOLDER}")
