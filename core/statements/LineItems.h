#pragma once

#include <QString>

#include <vector>

namespace tickmark {

enum class Statement { Income, Balance, CashFlow, Other };

/// Only Money follows a file's unit and currency.
enum class Measure { Money, PerShare, Count, Share };

/// A standard line of the statements, from resources/line-items.json.
struct LineItem
{
    QString id;
    QString name;
    Statement statement = Statement::Other;
    Measure measure = Measure::Money;
    bool isTotal = false;
    bool isCost = false; ///< A cost or payment, held as a positive figure.
};

/// In the order in which statements show them.
[[nodiscard]] const std::vector<LineItem>& lineItems();
/// Null where there is none.
[[nodiscard]] const LineItem* findLineItem(const QString& id);
[[nodiscard]] QString statementName(Statement statement);

} // namespace tickmark
