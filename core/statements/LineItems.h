#pragma once

#include <QString>
#include <QStringList>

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
    bool isTotal = false;    ///< Shown in bold.
    bool isSubtotal = false; ///< A sum of other line items, and not of the client's own lines alone.
    bool isCost = false;     ///< A cost or payment, held as a positive figure.
    bool isFlow = false;     ///< Covers a period, and adds up over its parts. Any other item holds at a date.
    bool isCredit = false;   ///< Usually stands on the credit side, as income, claims and receipts do.
    QStringList parts;       ///< The ids of items that a detail includes, as net plant includes gross plant.
};

/// In the order in which statements show them.
[[nodiscard]] const std::vector<LineItem>& lineItems();
/// Null where there is none.
[[nodiscard]] const LineItem* findLineItem(const QString& id);
[[nodiscard]] QString statementName(Statement statement);

/// "income", "balance", "cash_flow" and "other", in the order of Statement.
[[nodiscard]] const QStringList& statementIds();

} // namespace tickmark
