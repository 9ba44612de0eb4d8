/* Lists with columns and a heading, for the pages that choose among servers, recordings and laps.
 */
#pragma once

#include "client/ui/widgets.h"

typedef struct {
    const char *title;
    float share; /* of the width */
    Align align;
} UiColumn;

typedef struct {
    const UiColumn *columns;
    int column_count;
    UiList list;
} UiTable;

/* As ui_list_begin, and ended by ui_list_end. `empty` is shown while there are no rows. */
UiTable ui_table_begin(Ui *ui, Rect rect, const UiColumn *columns, int column_count, int row_count,
                       const char *empty);

/* One text for each column. */
UiResponse ui_table_row(Ui *ui, const UiTable *table, int index, const char *const *cells);
