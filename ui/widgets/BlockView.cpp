#include "ui/widgets/BlockView.h"

#include "core/support/Text.h"
#include "ui/Page.h"
#include "ui/charts/ChartView.h"
#include "ui/widgets/TableView.h"
#include "ui/widgets/Widgets.h"

#include <QEvent>
#include <QHeaderView>

namespace tickmark {
namespace {

QWidget* widgetOf(const Heading& heading)
{
    return makeLabel(heading.text, heading.level == 1 ? TextRole::Figure : TextRole::Heading);
}

QWidget* widgetOf(const Paragraph& paragraph)
{
    static const QMap<Tone, TextRole> roles{{Tone::Muted, TextRole::Muted},
                                            {Tone::Caution, TextRole::Notice},
                                            {Tone::Concern, TextRole::Problem}};
    QLabel* label = makeLabel(paragraph.text, roles.value(paragraph.tone, TextRole::Body));
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QWidget* widgetOf(const Table& table)
{
    constexpr int mostRowsInView = 20;
    auto* view = new TableView({}, tr("Table: %1").arg(table.header.join(", ")));
    auto* model = new TableModel(view);
    model->setTable(table);
    view->setModel(model);
    const bool endsInWords = !table.holdsFigures(model->columnCount() - 1);
    if (!endsInWords) { // the eye must get from a name to its figures
        view->fitColumns(-1);
        view->setMaximumWidth(view->horizontalHeader()->length() + 8 * view->fontMetrics().height());
    }
    view->fitColumns(endsInWords ? model->columnCount() - 1 : 0);
    view->horizontalHeader()->setVisible(!table.header.isEmpty());
    view->setFixedHeight(
        (table.header.isEmpty() ? 0 : view->horizontalHeader()->sizeHint().height()) +
        std::min(model->rowCount(), mostRowsInView) * view->verticalHeader()->defaultSectionSize() + 4);
    return new Card({}, view);
}

QWidget* widgetOf(const Figure& figure)
{
    auto* view = new ChartView;
    view->setChart(figure.chart);
    const int line = view->fontMetrics().height();
    view->setFixedHeight(std::max(line * (figure.chart.x.isHidden ? 22 : 17),
                                  int(figure.chart.y.categories.size()) * (line + 3) + 4 * line));
    auto* card = new Card(figure.chart.title, view);
    card->setObjectName(figure.id);
    card->body()->addWidget(makeLabel(figure.caption, TextRole::Muted));
    return card;
}

} // namespace

BlockView::BlockView(QWidget* parent) : QScrollArea(parent), m_resizing(new Delay(this, 0))
{
    setWidget(new QWidget);
    widget()->setObjectName("scrolled");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_column = new QVBoxLayout(widget());
    m_column->setContentsMargins(0, 10, 4, 0);
    m_column->setSpacing(10);
    connect(m_resizing, &QTimer::timeout, this, [this] { setBlocks(m_blocks); });
}

void BlockView::changeEvent(QEvent* event)
{
    // Tables and charts are sized in lines of type.
    if (event->type() == QEvent::FontChange && !m_blocks.empty())
        m_resizing->start();
    QScrollArea::changeEvent(event);
}

void BlockView::setBlocks(Blocks blocks)
{
    m_blocks = std::move(blocks);
    clearLayout(m_column);
    QHBoxLayout* openPair = nullptr;
    for (const Block& block : m_blocks) {
        QWidget* made = std::visit([](const auto& part) { return widgetOf(part); }, block);
        made->setSizePolicy(QSizePolicy::Ignored, made->sizePolicy().verticalPolicy());
        const auto* figure = std::get_if<Figure>(&block);
        if (!figure || !figure->isHalf) {
            m_column->addWidget(made);
            openPair = nullptr;
        } else if (openPair) {
            std::exchange(openPair, nullptr)->addWidget(made, 1);
        } else {
            m_column->addLayout(openPair = new QHBoxLayout);
            openPair->addWidget(made, 1);
        }
    }
    m_column->addStretch(1);
}

} // namespace tickmark
