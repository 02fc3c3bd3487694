#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace tickmark {

/// Something that a step or a learner shows of its own work, such as a learning curve. Figures only:
/// the report decides how they are drawn.
struct Exhibit
{
    /// Project files store these numbers.
    enum class Kind {
        Bars = 0, ///< One trace; a bar for each of `names`, of length `y`.
        Lines = 1,
        Points = 2,    ///< With `names`, the last trace is landmarks: one for each.
        Table = 3,     ///< A row for each of `names`, and a column of `y` for each trace.
        Estimates = 4, ///< One trace; for each of `names`, a value `y` that is sure to within `x`.
        Tree = 5,      ///< Drawn from `boxes`.
    };

    struct Trace
    {
        QString name;
        std::vector<double> x;
        std::vector<double> y;
    };

    /// A question at the top of a decision tree, or a leaf.
    struct TreeBox
    {
        int number = 1;    ///< The root is 1, and box n leads to 2n on a yes and to 2n + 1 on a no.
        QString indicator; ///< Empty for a leaf.
        double threshold = 0;
        int rows = 0;
        double positiveShare = 0;
    };

    Kind kind = Kind::Lines;
    QString title;
    QString caption;
    QString xTitle; ///< For bars, their length; for a table, its first column.
    QString yTitle;
    QStringList names; ///< An indicator's id, here or as a trace's name, is shown as its name.
    std::vector<Trace> traces;
    std::vector<TreeBox> boxes;
    QString id; ///< By which a lesson finds it. May be empty.
};

/// Is shown a fit after each of its rounds, and may keep it waiting.
using Watcher = std::function<void(const Exhibit&)>;

/// What a fit has to tell.
struct Remarks
{
    QStringList warnings;
    std::vector<Exhibit> exhibits;
    Watcher watcher; ///< Usually empty.
};

} // namespace tickmark
