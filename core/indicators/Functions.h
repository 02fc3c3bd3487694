#pragma once

#include "core/indicators/FormulaGraph.h"
#include "core/support/Result.h"

namespace tickmark {

/// A function of the formula language. The parser, the editor's completion and the manual all read these.
struct Function
{
    using Compile = Result<NodeId> (*)(FormulaGraph&, const std::vector<NodeId>& arguments);

    QString name;
    QString parameters; ///< Such as "a, b".
    int fewest = 1;
    int most = 1;
    Op op = Op::Named;
    QString help;
    Compile compile = nullptr; ///< Where the call is more than one node of `op`.

    [[nodiscard]] QString signature() const { return name + '(' + parameters + ')'; }
};

[[nodiscard]] const std::vector<Function>& functions();

/// The name of the function that compiles to one node of `op`.
[[nodiscard]] QString functionName(Op op);

} // namespace tickmark
