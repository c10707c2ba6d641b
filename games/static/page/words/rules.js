// The rules in words, and the names of the house options.

export const RULES = {
  rules: ["Rules", "Luật"],
  rulesOf: ["Rules: {name}", "Luật {name}"],
  howToPlay: ["How to play", "Cách chơi"],
  "rules.aim": [
    "Be the first to play all your cards. The leader plays any combination. Each player in turn beats it with a higher one of the same shape, or passes. When nobody beats a play, its owner leads again.",
    "Ai đánh hết bài trước thì thắng. Người đi đầu ra bộ nào cũng được. Những người sau lần lượt chặn bằng bộ cùng kiểu nhưng lớn hơn, hoặc bỏ lượt. Không ai chặn nữa thì người đánh sau cùng mở vòng mới.",
  ],
  "rules.order": [
    "From low to high, ranks run 3 4 5 6 7 8 9 10 J Q K A 2, and suits run spades, clubs, diamonds, hearts. The highest card of a play decides.",
    "Từ nhỏ đến lớn: 3 4 5 6 7 8 9 10 J Q K A 2 (heo); cùng số thì so chất: bích, chuồn, rô, cơ. Hai bộ so nhau bằng lá lớn nhất.",
  ],
  "rules.differ": [
    "Bombs, such as a quad, can chop a two. Tables differ on the details, so each has its own rules behind its Rules button.",
    "Hàng, như tứ quý, chặt được heo. Mỗi nơi chơi một khác, nên hãy bấm nút Luật ở từng bàn để xem chi tiết.",
  ],
  "rules.play": ["Play", "Cách đánh"],
  "rules.bombs": ["Bombs", "Chặt"],
  "rules.payments": ["Payments", "Tính cược"],
  "rules.clock": ["Clock", "Thời gian"],
  "rules.keyboard": ["Keyboard", "Bàn phím"],
  "rules.keys": [
    "Tab to your hand. Then ← and → move, Space selects, Enter plays, P passes, S sorts, H gives a hint and Esc clears.",
    "Bấm Tab để tới bài của bạn. Dùng ← và → để di chuyển, phím cách để chọn, Enter để đánh, P bỏ lượt, S xếp bài, H gợi ý, Esc bỏ chọn.",
  ],
  "rules.deal.13": ["Each player gets 13 cards.", "Mỗi người được chia 13 lá."],
  "rules.deal.17": [
    "Each player gets 17 cards, and the opener takes the one left over.",
    "Mỗi người được chia 17 lá, người đi đầu lấy thêm lá còn dư.",
  ],
  "rules.first_lead.winner": [
    "Whoever is dealt the lowest card opens, and must play their lowest. In a rematch the winner opens, with anything.",
    "Ai có lá nhỏ nhất thì đi đầu và phải đánh lá nhỏ nhất của mình. Từ ván sau, người về nhất đi đầu, ra gì cũng được.",
  ],
  "rules.first_lead.lowest_card": [
    "In every game, whoever is dealt the lowest card opens, and must play their lowest.",
    "Ván nào cũng vậy, ai có lá nhỏ nhất thì đi đầu và phải đánh lá nhỏ nhất của mình.",
  ],
  "rules.twosInRuns": ["A two may top a run.", "Heo được đứng cuối sảnh."],
  "rules.noTwosInRuns": ["A run cannot hold a two.", "Sảnh không được có heo."],
  "rules.followSuit": [
    "A pair is of one colour and a run of one suit, and a play is beaten only in the same suits. Twos are exempt.",
    "Đôi phải đồng màu, sảnh phải đồng chất, và phải chặn bằng đúng chất. Riêng heo thì không cần.",
  ],
  "rules.noFinishOnTwo": [
    "You may not go out with a two, or keep nothing but twos.",
    "Không được về bằng heo, cũng không được để trên tay toàn heo.",
  ],
  "rules.passLocksOut": [
    "Once you pass, you are out until the trick ends.",
    "Đã bỏ lượt thì phải chờ hết vòng.",
  ],
  "rules.passOnce": [
    "After passing, you may still beat a later play in the same trick.",
    "Bỏ lượt rồi vẫn được chặn nước sau trong cùng vòng.",
  ],
  "rules.jumpIn": [
    "If you have not passed, you may beat a play out of turn.",
    "Chưa bỏ lượt thì được đánh chen, không cần chờ tới lượt.",
  ],
  "rules.peeks": [
    "You may peek at another hand once a game.|You may peek at another hand {n} times a game.",
    "Mỗi ván được xem trộm bài người khác {n} lần.",
  ],
  "rules.bomb": ["{bomb} beats {targets}.", "{bomb} chặt được {targets}."],
  "rules.interrupts": [
    "{bombs} may be played out of turn, even after a pass.",
    "{bombs} được chặt không cần vòng, kể cả khi đã bỏ lượt.",
  ],
  "rules.stake": [
    "A stake is {n} chip, and each seat sets {hold} aside.|A stake is {n} chips, and each seat sets {hold} aside.",
    "Mỗi cược là {n} chip; mỗi người bị tạm giữ {hold} chip.",
  ],
  "rules.noStake": [
    "No chips change hands. Stakes only keep the score.",
    "Bàn này không ăn chip, cược chỉ để tính điểm.",
  ],
  "rules.scoring.loser_pays": [
    "The last player pays one stake to each of the others.",
    "Người về bét trả mỗi người một cược.",
  ],
  "rules.scoring.ranked": [
    "The last player pays the winner two stakes. With four players, the third pays the second one.",
    "Bét trả nhất hai cược. Bàn bốn người thì ba trả nhì một cược.",
  ],
  "rules.scoring.per_card": [
    "The game stops when someone goes out. The others pay a stake for each card that they hold.",
    "Có người về nhất là hết ván. Những người còn lại trả mỗi lá trên tay một cược.",
  ],
  "rules.scoring.winner_takes_all": [
    "The game stops when someone goes out. The others pay one stake each.",
    "Có người về nhất là hết ván. Những người còn lại trả mỗi người một cược.",
  ],
  "rules.instantWins": [
    "A hand dealt with {hands} wins at once, and gets {n} stake from everyone.|A hand dealt with {hands} wins at once, and gets {n} stakes from everyone.",
    "Chia bài xong mà có {hands} thì tới trắng, ăn mỗi người {n} cược.",
  ],
  "rules.penalties": [
    "Being chopped, or ending with these in hand, costs stakes: {prices}.",
    "Bị chặt hoặc thối thì mất số cược: {prices}.",
  ],
  "rules.frozen": [
    "Whoever has played no card when the winner goes out is frozen, and pays {n} stake.|Whoever has played no card when the winner goes out is frozen, and pays {n} stakes.",
    "Có người về nhất mà mình chưa ra được lá nào là bị cóng, mất {n} cược.",
  ],
  "rules.cap": [
    "Nobody pays more than {n} stake in a game.|Nobody pays more than {n} stakes in a game.",
    "Mỗi ván một người thua tối đa {n} cược.",
  ],
  "rules.turn": [
    "A turn lasts {time}. After that you pass, or lead your lowest single.",
    "Mỗi lượt có {time}. Hết giờ thì tự bỏ lượt, hoặc ra lá lẻ nhỏ nhất nếu đang mở vòng.",
  ],
  "rules.reserve": [
    "Each player also has {time} in reserve for the whole game.",
    "Mỗi người có thêm {time} dự trữ cho cả ván.",
  ],
  "rules.missed": [
    "Running out of time resigns the game.|Running out of time {n} times in a row resigns the game.",
    "Hết giờ {n} lần liên tiếp thì bị xử thua.",
  ],

  houseRules: ["House rules", "Luật riêng của bàn"],
  beats: ["Beats", "Chặt được"],
  outOfTurn: ["out of turn", "không cần vòng"],
  "option.scoring": ["Scoring", "Cách tính"],
  "option.first_lead": ["Who opens a rematch", "Đi đầu ván sau"],
  "option.three_player_deal": ["Cards at a table of 3", "Số lá ở bàn ba"],
  "option.peeks": ["Peeks a game", "Số lần xem trộm"],
  "option.pair_runs": ["Runs of pairs count", "Có đôi thông"],
  "option.twos_in_runs": ["A two may top a run", "Heo được đứng cuối sảnh"],
  "option.follow_suit": ["Follow suit and colour", "Đánh đồng chất, đồng màu"],
  "option.finish_on_two": ["A player may go out with a two", "Được về bằng heo"],
  "option.pass_locks_out": ["A pass holds until the trick ends", "Bỏ lượt là mất cả vòng"],
  "option.jump_in": ["Any play may be made out of turn", "Được đánh chen lượt"],
  "option.instant_wins": ["Instant wins", "Tới trắng"],
  "option.instant_win_price": ["Stakes for an instant win", "Số cược khi tới trắng"],
  "option.penalties": ["Pay for chops, leftovers and being frozen", "Tính chặt, thối và cóng"],
  "option.loss_cap": [
    "Most stakes lost in a game (empty for no cap)",
    "Số cược thua tối đa mỗi ván (để trống nếu không giới hạn)",
  ],
  "scoring.loser_pays": ["Loser pays all", "Bét trả cả bàn"],
  "scoring.ranked": ["By place", "Nhất nhì ba bét"],
  "scoring.per_card": ["By the card", "Đếm lá"],
  "scoring.winner_takes_all": ["Winner takes all", "Nhất ăn tất"],
  "first_lead.winner": ["The winner", "Người về nhất"],
  "first_lead.lowest_card": ["The lowest card", "Lá nhỏ nhất"],
};
