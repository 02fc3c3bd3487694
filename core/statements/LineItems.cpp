#include "core/statements/LineItems.h"

#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonObject>

namespace tickmark {
namespace {

std::vector<LineItem> readLineItems()
{
    const QStringList statements{"income", "balance", "cash_flow", "other"};
    const QStringList measures{"money", "per_share", "count", "share"};
    const QJsonObject file = jsonResource("line-items.json").object();
    std::vector<LineItem> items;
    for (int statement = 0; statement < statements.size(); ++statement) {
        for (const auto& entry : file[statements[statement]].toArray()) {
            const QJsonObject item = entry.toObject();
            items.push_back({.id = item["id"].toString(),
                             .name = tr(qUtf8Printable(item["name"].toString())),
                             .statement = Statement(statement),
                             .measure = Measure(measures.indexOf(item["measure"].toString("money"))),
                             .isTotal = item["total"].toBool(),
                             .isCost = item["cost"].toBool()});
        }
    }
    return items;
}

} // namespace

const std::vector<LineItem>& lineItems()
{
    static const std::vector<LineItem> items = readLineItems();
    return items;
}

const LineItem* findLineItem(const QString& id)
{
    static const auto index = [] {
        QHash<QString, const LineItem*> byId;
        for (const LineItem& item : lineItems())
            byId.insert(item.id, &item);
        return byId;
    }();
    return index.value(id);
}

QString statementName(Statement statement)
{
    switch (statement) {
    case Statement::Income:
        return tr("Income statement");
    case Statement::Balance:
        return tr("Balance sheet");
    case Statement::CashFlow:
        return tr("Cash flow statement");
    case Statement::Other:
        break;
    }
    return tr("Market and governance");
}

} // namespace tickmark
