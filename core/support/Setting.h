#pragma once

namespace tickmark {

/// Something that the user can set, which a message may point to. The window has a field for each, and the
/// command line an option.
enum class Setting {
    None,
    Company,
    Year,
    YearEnd,
    Period,
    Scale,
    Sheet,
    Layout,
    NumberFormat,
    DateOrder,
    Encoding,
    Separator,
    Role,
    Positive,
    OthersClean,
    NegativeAssets,
    WordList,
    TrainingProject,
};

} // namespace tickmark
