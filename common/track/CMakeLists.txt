find_library(CSV_LIBRARY csv REQUIRED) # libcsv has no pkg-config file
chicane_library(track base scene PkgConfig::zlib ${CSV_LIBRARY})
