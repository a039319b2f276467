package render

import "image/color"

// tone is an opaque colour, written 0xRRGGBB.
type tone uint32

const (
	paper   tone = 0xffffff
	ink     tone = 0x1e293b
	muted   tone = 0x64748b
	outline tone = 0xb6c0cd

	floorTone       tone = 0xf8fafc
	wallTone        tone = 0x475569
	broadWallTone   tone = 0xa3aebe
	unknownTone     tone = 0xd3d7dc
	openUnknownTone tone = 0xe9ebee
	keepOutTone     tone = 0xf8c0bd
	clearanceTone   tone = 0xd5e8f3
	oneWayTone      tone = 0xdcf3ee
	oneWayArrowTone tone = 0x3f9c8f
	blockedTone     tone = 0xb91c1c
	bargainTone     tone = 0xd7f0c4
	cheapTone       tone = 0xfbefc8
	dearTone        tone = 0xd9a04a
	sweptTone       tone = 0xd8f0dc
	missedTone      tone = 0xfacc15
	beyondTone      tone = 0xb9a2e8

	startTone  tone = 0x15803d
	skipTone   tone = 0xd97706
	choiceTone tone = 0x0e7490
	beforeTone tone = 0xc2570c
)

func (t tone) solid() color.NRGBA { return t.faded(1) }

func (t tone) faded(opacity float64) color.NRGBA {
	return color.NRGBA{R: uint8(t >> 16), G: uint8(t >> 8), B: uint8(t), A: uint8(255*opacity + 0.5)}
}

// blend is the colour a share of the way through some evenly spaced ones.
func blend(share float64, tones ...tone) tone {
	position := min(max(share, 0), 1) * float64(len(tones)-1)
	i := min(int(position), len(tones)-2)
	var mixed tone
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(uint8(tones[i]>>shift)), float64(uint8(tones[i+1]>>shift))
		mixed |= tone(from+(to-from)*(position-float64(i))+0.5) << shift
	}
	return mixed
}

// routeTone is a route's colour, a share of the way along it. White text is legible on all of it.
func routeTone(share float64) tone { return blend(share, 0x0b7bd6, 0x4f46e5, 0xa222c9, 0xe11d62) }

func heatTone(share float64) tone {
	return blend(share, 0xfde68a, 0xfbab3c, 0xf0602f, 0xc81e5b, 0x6b1580)
}
