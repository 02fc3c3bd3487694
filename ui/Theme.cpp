#include "ui/Theme.h"

#include "core/support/Files.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>
#include <QSvgRenderer>

#include <array>

namespace tickmark {
namespace {

Theme& themeInUse()
{
    static Theme theme = Theme::light();
    return theme;
}

/// Fusion outlines a box in a darker shade of the window's colour, which cannot be seen on a dark one.
class OutlinedStyle : public QProxyStyle
{
public:
    OutlinedStyle() : QProxyStyle("Fusion") {}

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override
    {
        if (const auto* list = qstyleoption_cast<const QStyleOptionComboBox*>(option))
            drawOutlined(control, *list, painter, widget);
        else if (const auto* number = qstyleoption_cast<const QStyleOptionSpinBox*>(option))
            drawOutlined(control, *number, painter, widget);
        else
            QProxyStyle::drawComplexControl(control, option, painter, widget);
    }

private:
    template <typename Option>
    void drawOutlined(ComplexControl control, Option option, QPainter* painter, const QWidget* widget) const
    {
        if (Theme::current().isDark)
            option.palette.setColor(QPalette::Window, Theme::current().tint(Tone::Muted, 0.8));
        QProxyStyle::drawComplexControl(control, &option, painter, widget);
    }
};

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.surface, theme.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.tint(Tone::Muted, 0.65));
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.surface);
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString styleSheetOf(const Theme& theme)
{
    QString sheet = QString::fromUtf8(resource("window.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@window", theme.window},
        {"@surface", theme.surface},
        {"@border", theme.border},
        {"@text", theme.text},
        {"@muted", theme.muted},
        {"@accent", theme.accent},
        {"@goodTint", theme.tint(Tone::Good)},
        {"@concernTint", theme.tint(Tone::Concern)},
        {"@concern", theme.concern},
        {"@selected", theme.tint(Tone::Accent)},
        {"@hover", theme.tint(Tone::Accent, 0.07)},
        {"@alert", theme.tint(Tone::Concern, 0.32)},
        {"@notice", theme.tint(Tone::Caution)},
        {"@faint", theme.tint(Tone::Muted, 0.5)}};
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name());
    for (const int points : {17, 15, 11})
        sheet.replace(QString(" %1pt").arg(points), QString(" %1pt").arg(qRound(theme.scale * points)));
    return sheet;
}

} // namespace

const Theme& Theme::light()
{
    static const Theme theme{.window = 0xf4f6f8,
                             .surface = 0xffffff,
                             .border = 0xdce1e7,
                             .text = 0x1c2530,
                             .muted = 0x616d7c,
                             .accent = 0x1a63a8,
                             .good = 0x00795a,
                             .caution = 0xc48400,
                             .concern = 0xc2460a};
    return theme;
}

const Theme& Theme::dark()
{
    static const Theme theme{.isDark = true,
                             .window = 0x161a20,
                             .surface = 0x20262e,
                             .border = 0x38414c,
                             .text = 0xe6eaef,
                             .muted = 0x9ba7b5,
                             .accent = 0x62aef0,
                             .good = 0x41c39e,
                             .caution = 0xeab53e,
                             .concern = 0xf58a55};
    return theme;
}

const Theme& Theme::current()
{
    return themeInUse();
}

QColor Theme::ink(Tone tone) const
{
    return std::array{text, accent, muted, good, caution, concern}[int(tone)];
}

QColor Theme::tint(Tone tone, double strength) const
{
    const QColor full = ink(tone);
    const auto blend = [&](int from, int to) { return qRound(from + strength * (to - from)); };
    return {blend(surface.red(), full.red()), blend(surface.green(), full.green()),
            blend(surface.blue(), full.blue())};
}

QColor Theme::series(int index) const
{
    // After the accent come Okabe and Ito's colours.
    const std::array<QColor, 8> colours{
        accent, 0xe69f00, 0xcc79a7, 0x009e73, 0xd55e00, isDark ? 0xf0e442 : 0x56b4e9, text, muted};
    return colours[index % colours.size()];
}

void preferDark(bool isDark)
{
    QSettings().setValue("dark", isDark);
}

void applyTheme(double scale)
{
    static const bool isSystemDark = QApplication::palette().window().color().lightness() < 128;
    Theme& theme = themeInUse() =
        QSettings().value("dark", isSystemDark).toBool() ? Theme::dark() : Theme::light();
    theme.scale = scale;
    QFont font = productFont();
    font.setPointSizeF(scale * font.pointSizeF());
    qApp->setStyleSheet({});
    QApplication::setStyle(new OutlinedStyle);
    QApplication::setFont(font);
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
}

QIcon productIcon()
{
    QPixmap pixmap(128, 128);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(resource("icons/tickmark.svg")).render(&painter);
    painter.end();
    return pixmap;
}

QFont paperFont(int size, QFont::Weight weight)
{
    static const QStringList families = productFont().families();
    QFont font(families);
    font.setPixelSize(size);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::PreferNoShaping); // ligatures would spoil copied and searched text
    return font;
}

QFont productFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::GeneralFont);
    font.setFamilies({"Roboto", font.family()});
    font.setPointSizeF(std::max(10.0, font.pointSizeF()));
    return font;
}

} // namespace tickmark
