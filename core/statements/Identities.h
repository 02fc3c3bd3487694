#pragma once

#include "core/statements/Column.h"
#include "core/statements/LineItems.h"

#include <QHash>

#include <functional>

namespace tickmark {

/// `item` equals the sum of signed terms, from resources/identities.json.
struct Identity
{
    struct Term
    {
        const LineItem* item = nullptr;
        int sign = 1;
        bool isChange = false;   ///< Its rise over the period, and not its figure.
        bool isOptional = false; ///< Counts as nil where it is not shown apart.
    };

    QString name;
    const LineItem* item = nullptr;
    std::vector<Term> terms;
    bool isProduct = false;            ///< The terms are multiplied instead.
    const LineItem* unless = nullptr;  ///< Holds only where this line is not reported.
    const LineItem* perhaps = nullptr; ///< A further term that some statements count and others do not.
    /// Where the known terms make up `item`, the others are nil. The last term is the section's "other" line,
    /// in which any of them may be hiding.
    bool isSection = false;
    bool isCashFlow = false; ///< Stands in for a cash flow statement where there is none.

    /// The right-hand side in words.
    [[nodiscard]] QString describeTerms() const;
};

/// The rules that fill gaps, in the order in which they are tried.
[[nodiscard]] const std::vector<Identity>& derivations();
/// What reported figures should satisfy.
[[nodiscard]] const std::vector<Identity>& checks();

/// By line item and row: 0 for a figure that was given, or else 1 + the index of its rule in derivations().
using DerivationMarks = QHash<QString, std::vector<quint8>>;

/// In the marks handed to derive(), keeps a figure unknown.
inline constexpr quint8 neverDerived = 255;

/// In the marks, a flow that was added up from shorter periods.
inline constexpr quint8 addedUp = 254;

/// Where cash flows may be derived, and from what.
struct OpeningBalances
{
    std::vector<int> rows; ///< Those that printed statements give.
    /// An item at the start of a row's period, given the columns as they now stand.
    std::function<double(int row, const LineItem& item)> figure;
};

/// Fills the gaps that the identities can, adding columns as needed.
void derive(std::vector<Column>& columns, DerivationMarks& marks, const OpeningBalances& opening = {});

/// How far rounding may have moved a printed figure: half of its last non-zero digit, which is taken to be no
/// coarser than the file's unit or a ten-thousandth of `total`.
[[nodiscard]] double roundingAllowance(double figure, double total, double scale);

} // namespace tickmark
